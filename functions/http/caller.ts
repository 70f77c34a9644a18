import ipaddr from "ipaddr.js";

/** What stands for one caller: an IPv4 address, or the /64 of an IPv6 one, since a single line has all of that. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed.kind() === "ipv4" ? parsed.toString() : `${parsed.toByteArray().slice(0, 8).join(".")}/64`;
}
