// Clone, branch and push against a real Gitea on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { git, gitEnv, MODERN, OLD, repository, until } from "../bulk/support.js";
import { readTree } from "../support/files.js";
import { must, run, scratch, tfshift, tools, toolsEnv } from "./support.js";

const PASSWORD = "correct/horse@battery";
const WRONG = "wrong-staple-token";
const home = scratch();
const gitea = [path.join(tools, "bin/gitea"), "--work-path", home, "--config", path.join(home, "app.ini")];
let host, server;

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

const urlOf = (name, login = `team:${encodeURIComponent(PASSWORD)}@`) => `http://${login}${host}/team/${name}.git`;

async function api(route, body) {
  const response = await fetch(`http://${host}/api/v1/${route}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Basic ${btoa(`team:${PASSWORD}`)}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  return response.json();
}

async function publish(name, texts) {
  await api("user/repos", { name, private: true, default_branch: "main" });
  const directory = repository(texts);
  git(directory, "push", urlOf(name), "main");
  return directory;
}

beforeAll(async () => {
  const port = await freePort();
  host = `127.0.0.1:${port}`;
  const settings = `RUN_USER = ${os.userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://${host}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
`;
  fs.writeFileSync(path.join(home, "app.ini"), settings);
  await must(run(home, [...gitea, "migrate"]));
  const user = ["--username", "team", "--password", PASSWORD, "--email", "team@example.com"];
  await must(run(home, [...gitea, "admin", "user", "create", ...user, "--must-change-password=false"]));
  server = spawn(gitea[0], [...gitea.slice(1), "web"], { env: { ...process.env, ...toolsEnv }, stdio: "ignore" });
  await until(() => api("version").catch(() => false));
});

afterAll(async () => {
  if (server?.kill("SIGKILL")) await once(server, "exit");
});

test("private repositories are cloned, committed and pushed, and no secret is left anywhere", async () => {
  const web = await publish("web", OLD);
  await publish("modern", MODERN);
  const taken = await publish("taken", OLD);
  git(taken, "commit", "--allow-empty", "-m", "Theirs");
  git(taken, "push", urlOf("taken"), "main:shift");
  await publish("protected", OLD);
  await api("repos/team/protected/branch_protections", { rule_name: "shift" });

  const logins = { refused: `team:${WRONG}@`, token: `${WRONG}@`, anonymous: "" };
  const names = ["web", "modern", "taken", "protected", ...Object.keys(logins)];
  const cwd = scratch({ "ask.sh": "#!/bin/sh\necho >$0.asked\n" });
  fs.chmodSync(path.join(cwd, "ask.sh"), 0o755);
  const env = {
    ...gitEnv,
    GIT_ASKPASS: path.join(cwd, "ask.sh"),
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "credential.helper",
    GIT_CONFIG_VALUE_0: `store --file ${path.join(cwd, "saved")}`,
  };
  const input = names.map((name) => urlOf(name, logins[name])).join("\n");
  const bulk = (...args) =>
    tfshift(cwd, ["bulk", "-", "--branch", "shift", "--format", "json", ...args], { env, input });

  const committed = await bulk();
  expect(git(web, "ls-remote", urlOf("web"), "shift")).toBe("");
  const pushed = await bulk("--push");
  const { repositories } = JSON.parse(pushed.stdout);
  expect(pushed.code).toBe(2);
  expect(repositories).toMatchObject([
    { name: urlOf("web", ""), status: "migrated", pushed: true },
    { status: "unchanged", pushed: false },
    { error: expect.stringContaining("never forced") },
    { error: expect.stringContaining("protected branch") },
    { error: expect.stringContaining("Authentication failed") },
    { error: expect.stringContaining("terminal prompts disabled") },
    { error: expect.stringContaining("terminal prompts disabled") },
  ]);

  expect(git(taken, "ls-remote", urlOf("taken"), "shift")).toContain(git(taken, "rev-parse", "HEAD"));
  await must(tfshift(web, ["migrate"]));
  git(web, "fetch", urlOf("web"), "shift");
  expect(git(web, "rev-parse", "FETCH_HEAD")).toBe(repositories[0].commit);
  expect(git(web, "diff", "FETCH_HEAD")).toBe("");

  const left = readTree(cwd);
  expect(Object.keys(left)).toContain(`tfshift-bulk/${repositories[0].folder}/clone/web/.git/config`);
  expect(Object.keys(left).filter((file) => !file.startsWith("tfshift-bulk/"))).toEqual(["ask.sh"]);
  expect(JSON.stringify([left, committed, pushed])).not.toMatch(/horse|staple/);
});
