import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

const GLOBAL_IPV6: [ipaddr.IPv4 | ipaddr.IPv6, number] = ipaddr.parseCIDR("2000::/3");
const LOCAL_NAME: RegExp = /^[^.]*\.?$|\.(localhost|local|internal|lan|home\.arpa)\.?$/i;
const LOOPBACK_NAME: RegExp = /(^|\.)localhost\.?$/i;

export function isAllowedAddress(address: string, allowLoopback: boolean): boolean {
  if (!ipaddr.isValid(address)) return false;
  // `process` unwraps an IPv4 address that is written as IPv6.
  const parsed = ipaddr.process(address);
  if (parsed.range() === "loopback") return allowLoopback;
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** Why a URL may not be requested, as far as can be told without resolving it. */
export function refusalOf(target: string, allowLoopback: boolean): string | undefined {
  if (!URL.canParse(target)) return "it is not a URL";
  const { protocol, hostname, username, password } = new URL(target);
  if (protocol !== "https:" && !(allowLoopback && protocol === "http:")) return "it is not an https URL";
  if (username || password) return "it has a user name or a password in it";
  const host = hostname.replace(/^\[|\]$/g, "");
  const allowed = isIP(host)
    ? isAllowedAddress(host, allowLoopback)
    : !LOCAL_NAME.test(host) || (allowLoopback && LOOPBACK_NAME.test(host));
  return allowed ? undefined : "its host is private, not a public address";
}
