#!/usr/bin/env bash
# Installs the programs of the end-to-end tests from conda-forge, into $TFSHIFT_TOOLS. Needs micromamba.
set -euo pipefail
tools=${TFSHIFT_TOOLS:-$HOME/.cache/tfshift-tools}
packages=(terraform=1.15.5 opentofu=1.11.5 terragrunt=1.0.6 terraform-provider-template=2.2.0 terraform-provider-{null,local,random,cloudinit} gitea)
old=(terraform={0.11.14,0.12.31,0.13.7} terraform-provider-null=2.1.2)
nodes=(24 26)

command -v go >/dev/null || packages+=(go)

wanted="${packages[*]} ${old[*]} ${nodes[*]}"
[[ $(cat "$tools/installed" 2>/dev/null) == "$wanted" ]] && exit 0
rm -rf "$tools"
micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "${packages[@]}"

# Old versions run as terraform-VERSION, with the providers in old/plugins.
for package in "${old[@]}"; do
  micromamba create --quiet --yes --no-deps --prefix "$tools/old/${package/=/-}" --channel conda-forge "$package"
done
for version in "$tools"/old/terraform-0.*; do ln -s "$version/bin/terraform" "$tools/bin/${version##*/}"; done
mkdir "$tools/old/plugins"
ln "$tools"/old/terraform-provider-*/bin/* "$tools"/plugins/*/hashicorp/template/*/*/* "$tools/old/plugins"

# Newer versions of Node, each with its npm, are in node/VERSION/bin.
for version in "${nodes[@]}"; do
  micromamba create --quiet --yes --prefix "$tools/node/$version" --channel conda-forge "nodejs=$version"
done

# OpenTofu looks for providers under its own host name, and follows no link there.
cp -al "$tools/plugins/registry.terraform.io" "$tools/plugins/registry.opentofu.org"
cat >"$tools/terraformrc" <<CONFIG
disable_checkpoint = true
provider_installation {
  filesystem_mirror { path = "$tools/plugins" }
}
CONFIG
echo "$wanted" >"$tools/installed"
