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
  ["n", "dns_value_list", "How many records; should be equal to dns_value_list length"],
  ["n", "hosts", "Must be the `hosts` list's size."],
  ["n", "hosts", "Same as var.hosts.length"],
  ["n", "public_ips", "Public IP list lenght."],
  ["n", "publicIps", "The length of public-ips."],
  ["n", "role_arns", "Length of the role ARN list."],
  ["n", "hosts", "As many entries as hosts has."],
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
  ["n", "volumes", "Size of the volume."],
  ["n", "prefixes", "Prefix length."],
  ["n", "hosts", "At most the hosts length."],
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

const lists = (...names) => names.map((name) => `variable "${name}" {\n  type = list(string)\n}\n`).join("");

test.each([
  ["rule_count", "var.other[count.index]", "other"],
  ["rule_count", "local.sorted[count.index]", "described"],
  ["rule_count", "[var.other[count.index], var.rules[count.index]]", "rules"],
  ["rule_count", "element(var.other, count.index)", "rules"],
  ["rule_count", "count.index", "rules"],
  ["n", "element(var.other, count.index)", "other"],
  ["n", "count.index", "described"],
])("%s, in a block that reads %s, belongs to %s", async (count, input, expected) => {
  const module = countedModule({ count, list: "rules", description: "Number of described things." });
  const rest = `  input = ${input}\n}\nlocals {\n  sorted = sort(var.described)\n}\n${lists("described", "other")}`;
  const { after } = await migrate({ "main.tf": module.replace(/}\n$/, rest) }, { unsafe: true });
  expect(after["main.tf"].match(/length\(var\.(\w+)\)/)[1]).toBe(expected);
});

test("a list that only the description names does not stand in for the one that is out of step", async () => {
  const { codes } = await migrate({
    "main.tf": call("it", "./it", { item_count: 1, items: '["a", "b"]', policies: '["c"]' }),
    "it/main.tf": countedModule({ description: "Number of policies JSON" }) + lists("policies"),
  });
  expect(codes).toEqual(["count-mismatch"]);
});

test.each([
  ["local.n", "local.n", ["count-to-length"]],
  ["local.n", "2", []],
  ["2", "2", []],
])("an unnamed count of %s beside a splat counted by %s", async (count, hosts, expected) => {
  const root = `locals {\n  n = 2\n}\nresource "terraform_data" "host" {\n  count = ${hosts}\n}\n`;
  const { codes } = await migrate({
    "main.tf": root + call("it", "./it", { node_count: count, ips: "terraform_data.host[*].id" }),
    "it/main.tf": countedModule({ count: "node_count", list: "ips" }).replace(
      /}\n$/,
      "  input = var.ips[count.index]\n}\n",
    ),
  });
  expect(codes).toEqual(expected);
});

test.each([
  "var.item_count > 0 ? var.item_count * 2 : length(flatten([var.items, var.items]))",
  "0 == var.item_count ? length(distinct(var.items)) : var.item_count",
])("%s is optional already, also through a wrapper", async (count) => {
  const wrapper = `variable "item_count" {\n  default = 0\n}\n${lists("items")}`;
  const { codes } = await migrate({
    "main.tf": call("outer", "./outer", { items: '["a"]' }),
    "outer/main.tf": wrapper + call("it", "../it", { item_count: "var.item_count", items: "var.items" }),
    "it/main.tf": countedModule().replace("count = var.item_count", `count = ${count}`),
  });
  expect(codes).toEqual([]);
});
