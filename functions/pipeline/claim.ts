// Whether a publisher may have an address.

import { type Fault, faultOf } from "#core/host/reports.ts";
import { addressOf, isPlaytestAt, SHELVES } from "../contract/shelves.ts";
import type { Catalogue } from "../stores/catalogue.ts";
import { namesakeOf } from "./alike.ts";
import { type Candidate, isTrial, named } from "./candidate.ts";

/** What keeps anything from being published at an address that is free. */
export async function obstacleTo(catalogue: Catalogue, candidate: Candidate): Promise<Fault | undefined> {
  const subject = named(candidate);
  const { name, version } = subject;
  if (isPlaytestAt(addressOf(candidate.contents)) && !candidate.upload.playtest)
    return faultOf("upload.revision-reserved", { version });
  if (version === "latest") return faultOf("upload.unaddressable", { cause: "latest", ...subject });
  if ([name, version].some((part) => /^\.\.?$/.test(part)))
    return faultOf("upload.unaddressable", { cause: "dots", ...subject });
  // The gateway decodes a path before Muster sees it, so no escape can protect these.
  const character = /[/?#\\\p{Cc}\p{Cs}]|%[\da-f]{2}/iu.exec(`${name} ${version}`)?.[0];
  if (character) return faultOf("upload.unaddressable", { cause: "character", ...subject, character });
  const namesake = await namesakeOf(catalogue, addressOf(candidate.contents), candidate.upload.publisher);
  return namesake ? faultOf("upload.name-alike", { ...subject, namesake }) : undefined;
}

/** Gives a fault if another publisher owns it. What will not be published claims no name. */
export async function claim(catalogue: Catalogue, candidate: Candidate): Promise<Fault | undefined> {
  const [address, { publisher }] = [addressOf(candidate.contents), candidate.upload];
  const owner = isTrial(candidate)
    ? await catalogue.owner(address)
    : await catalogue.claim(address, publisher);
  if (owner === publisher || (owner === undefined && isTrial(candidate))) return undefined;
  const { ownedBy, words } = SHELVES[address.kind];
  return faultOf(
    "upload.not-owner",
    ownedBy === "name"
      ? { cause: "name", noun: words.name, name: address.name }
      : { cause: "version", ...named(candidate) },
  );
}
