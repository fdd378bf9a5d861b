import { call, countedModule, migrate } from "./support.js";

async function codesFor(count, list, description) {
  const { codes } = await migrate({
    "main.tf": call("it", "./it", { [count]: 2, [list]: '["a", "b"]' }),
    "it/main.tf": countedModule({ count, list, description }),
  });
  return codes;
}

test.each([
  ["number_of_rules", "rules"],
  ["num_aliases", "aliases"],
  ["alias_count", "aliases"],
  ["address_num", "addresses"],
  ["database_count", "databases"],
  ["cache_count", "caches"],
  ["policy_count", "policies"],
  ["subnet_ids_length", "subnet_ids"],
  ["zones_len", "zones"],
  ["security_group_count", "security_group_ids"],
  ["auto_number_of_rules", "auto_rules"],
  ["dnsEntryCount", "dnsEntries"],
  ["n", "hosts", "The number of entries in var.hosts. It cannot be computed."],
  ["n", "hosts", "How many entries hosts has."],
  ["n", "hosts", "Must equal length(var.hosts)."],
  ["n", "role_names", "Number of roles, i.e. how many role_names there are."],
  ["n", "hosts", "Size of the list below."],
  ["node_count", "hosts", "The number of hosts."],
  ["node_count", "hosts", "Number of names in var.hosts."],
])("%s counts %s", async (...row) => {
  expect(await codesFor(...row)).toEqual(["count-to-length"]);
});

test.each([
  ["instance_count", "subnet_ids"],
  ["ebs_volume_count", "ebs_volume_device_names"],
  ["rule_count_threshold", "rules"],
  ["account", "accounts"],
  ["instance_count", "subnets", "Number of instances in subnets."],
  ["instance_count", "zones", "Number of zones to use."],
  ["node_count", "node_names", "How many nodes to run."],
  ["instance_count", "subnet_ids", "Number of instances to spread over subnet_ids."],
  ["instance_count", "subnet_ids", "At most the length of subnet_ids."],
  ["max_size", "cluster", "Size of the nodes in the cluster."],
])("%s does not count %s", async (...row) => {
  expect(await codesFor(...row)).toEqual([]);
});
