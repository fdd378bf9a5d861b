// Attributes that name or locate something, such as ids, ARNs and addresses. They hold neither free text nor secrets.
import { ANY, instancePath, type Target } from "./value.ts";

/** Providers whose ids and addresses the service chooses, or restricts to an alphabet without `$`, `%` and braces. */
const CLOUD =
  /^(?:data\.)?(?:alicloud|aws|azuread|azurerm|cloudflare|digitalocean|equinix|exoscale|google|hcloud|ibm|libvirt|linode|oci|openstack|ovh|packet|proxmox|scaleway|vsphere|vultr|yandex)_/;

const IDENTIFIER =
  /(?:^|_)(?:id|arn|ocid|ip|ipv[46]|ip_v[46]|address|addresse|cidr|cidr_block|dns|dns_name|dns_suffix|domain_name|fqdn|hostname|endpoint|port|self_link|bucket|region|zone|location|partition)s?$/;

/** Maps whose keys and values are the user's own. */
const FREE_TEXT = /^(?:tags|tags_all|labels|metadata|variables|environment|app_settings|parameters|\w+_tags)$/;

/** The id of an object in a bucket is its key, which may be any text. */
const OBJECT = /_(?:object|blob)s?\./;

const GENERATED =
  /^(?:(?:terraform_data|null_resource|random_uuid|random_integer|time_static|(?:data\.)?(?:local|template)_file)\.id|random_(?:uuid|integer)\.result|data\.aws_(?:region\.name|availability_zones\.names))$/;

/** By type and attribute, what is a string in every version of its provider, and never null. */
const STRINGS =
  /^(?:data\.)?(?:(?:aws|google|azurerm)_\w+\.(?:id|arn)|template_\w+\.rendered|cloudinit_config\.rendered|random_(?:pet\.id|id\.(?:hex|dec|b64_std|b64_url)|(?:string|password|uuid)\.result))$/;

const MADE_BY_TLS =
  /^tls_(?:private_key\.(?:(?:private|public)_key_pem|public_key_openssh)|(?:self|locally)_signed_cert\.cert_pem|cert_request\.cert_request_pem)$/;

function typeAndPath(target: Target): string {
  const { address } = target;
  return [address.slice(0, address.lastIndexOf(".")), ...instancePath(target)].join(".");
}

export function isStringAttribute(target: Target): boolean {
  return STRINGS.test(typeAndPath(target)) || isMadeByTls(target);
}

/** A key or a certificate, which is base64 and a fixed heading. */
export function isMadeByTls(target: Target): boolean {
  return MADE_BY_TLS.test(typeAndPath(target));
}

/** A host's address, which is a string or null. */
export function isHostAddress(target: Target): boolean {
  return (
    /^(?:data\.)?(?:aws|google|azurerm|openstack)_/.test(target.address) &&
    /^(?:(?:private|public|network|nat)_ip|(?:private|public)_dns|private_ip_address|(?:fixed|access)_ip_v[46]|dns_name|fqdn)$/.test(
      instancePath(target).at(-1) ?? "",
    )
  );
}

export function isIdentifierName(name: string): boolean {
  return IDENTIFIER.test(name);
}

/** The keys of a resource's attribute, without indexes. */
export function attributePath(target: Target): string[] {
  return instancePath(target).filter((key) => key !== ANY);
}

export function isIdentifier(target: Target): boolean {
  const { address } = target;
  const keys = attributePath(target);
  if (GENERATED.test([address.slice(0, address.lastIndexOf(".")), ...keys].join("."))) return true;
  const name = keys.at(-1) ?? "";
  const isKey = name === "id" && OBJECT.test(address);
  return CLOUD.test(address) && isIdentifierName(name) && !isKey && !keys.some((key) => FREE_TEXT.test(key));
}

export function isOfCloud({ address }: Pick<Target, "address">): boolean {
  return CLOUD.test(address);
}
