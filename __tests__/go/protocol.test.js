import { protocolOf } from "../../transforms/computed-block/find/protocol.ts";
import { FRAMEWORK, moduleOf } from "./support.js";

const source = (body) => `package main

import (
	server "${FRAMEWORK}/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6to5server"
)

func main() {
	${body}
}
`;
const main = (body) => ({ "main.go": source(body) });
const six = main("tf6server.Serve(name, mux)");
const manifest = (version) => ({
  "terraform-registry-manifest.json": `{"metadata": {"protocol_versions": ["${version}"]}}`,
});

test.each([
  ["the default options", main("server.Serve(ctx, New, server.ServeOpts{})"), 6],
  ["a constant", main("const v = 5; o := server.ServeOpts{ProtocolVersion: v}; server.Serve(ctx, New, o)"), 5],
  [
    "options that may change",
    main("o := server.ServeOpts{}; if old { o.ProtocolVersion = 5 }; server.Serve(ctx, New, o)"),
    5,
  ],
  ["an upgraded SDK half", main("tf5to6server.UpgradeServer(ctx, sdk); tf6server.Serve(name, mux)"), 6],
  ["a downgrade in another package", { ...six, "mux/mux.go": source("tf6to5server.DowngradeServer(ctx, p)") }, 5],
  ["a comment", main("// tf5server.Serve(name, mux)\n\ttf6server.Serve(name, mux)"), 6],
  ["a test helper", { ...six, "internal/acctest/serve.go": source("tf5server.Serve(name, mux)") }, 6],
  ["the manifest alone", manifest("6.0"), 6],
  ["a manifest that says 5", { ...six, ...manifest("5.0") }, 5],
])("the protocol, given %s", async (_, files, version) => {
  expect(protocolOf(await moduleOf(files))).toEqual({ version, isGuess: false });
});

test("a constructor is no evidence", async () => {
  expect(protocolOf(await moduleOf(main("server.NewProtocol6(p)")))).toEqual({ version: 5, isGuess: true });
});

test("a server of protocol 6 outside package main is no evidence", async () => {
  const files = { "next/serve.go": source("tf6server.Serve(name, mux)").replace("package main", "package next") };
  expect(protocolOf(await moduleOf(files))).toEqual({ version: 5, isGuess: true });
});
