// Keeps the secrets in a URL apart from the rest, which may be shown and stored.
import { unescape } from "node:querystring";

/** What stands before the `@` of a URL. A password may hold a raw `/` or `@`, though git will then not like it. */
const USER_INFO = /(?<=:\/\/)(?:[^\s/:[]*:(?!\d+\/)\S*|[^\s/]*)@/g;

/** Shorter pieces are names such as `git`, and blanking them would only garble a message. */
const SHORTEST_TOKEN = 8;

function userInfoOf(url: string): string {
  return url.match(USER_INFO)?.[0].slice(0, -1) ?? "";
}

export function hasPassword(url: string): boolean {
  return userInfoOf(url).includes(":");
}

/** The user of an SSH address stays, since it is needed and no secret. Anywhere else it may be a token. */
export function withoutCredentials(url: string): string {
  const user = /^[^/]*ssh[^/]*:\/\//i.test(url) ? /^[^:]+/.exec(userInfoOf(url))?.[0] : undefined;
  return url.replace(USER_INFO, () => (user === undefined ? "" : `${user}@`)).replace(/\?.*/, "");
}

/** Takes the credentials out of every URL in a text, and those of `url` wherever they stand. */
export function redact(text: string, url = ""): string {
  const userInfo = userInfoOf(url);
  const secrets = [userInfo, ...userInfo.split(":"), /\?(.*)/.exec(url)?.[1] ?? ""]
    .flatMap((secret) => [secret, unescape(secret)])
    .filter((secret) => secret.length >= SHORTEST_TOKEN);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text.replace(USER_INFO, ""));
}
