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
  ["node_count", "hostnames", "Number of nodes in hostnames."],
  ["node_count", "public_ips", "The length of the public IPs."],
  ["n", "hosts", "Length of hosts, at most four."],
  ["n", "hosts", "Length of hosts (for Terraform < 0.12)."],
  ["subnet_count", "subnet_ids", "Should be equal to the number of subnets."],
  ["host_count", "hostnames"],
  ["cookie_count", "cookies"],
  ["peer_count", "peer_addresses"],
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
  ["zone_count", "zones", "How many of the zones to use."],
  ["n", "hosts", "Replicas, up to the length of hosts."],
])("%s does not count %s", async (...row) => {
  expect(await codesFor(...row)).toEqual([]);
});

test.each([
  ["rule_count", "ingress_rules", "", ["count-to-length"]],
  ["number_of_dns_records", "records", "", ["count-to-length"]],
  ["node_count", "hostnames", "Keep in step with hostnames.", ["count-to-length"]],
  ["num_k3s_masters", "master_ips", "", []],
  ["count_per_zone", "zones", "", []],
  ["zone_count", "availability_zones", "Number of zones to use.", []],
])("%s, whose instances each read an element of %s", async (count, list, description, expected) => {
  const { codes } = await migrate({
    "main.tf": call("it", "./it", { [count]: 2, [list]: '["a", "b"]' }),
    "it/main.tf": countedModule({ count, list, description }).replace(
      /}\n$/,
      `  input = var.${list}[count.index]\n}\n`,
    ),
  });
  expect(codes).toEqual(expected);
});
