import type { RouteSpec } from "./route-spec.ts";

/** What any route can answer. */
export const COMMON_FAILURES: Readonly<Record<number, string>> = {
  429: "Too many requests have come from your address. Wait, then try again.",
  500: "Muster's fault, not the request's. Try again.",
  503: "AWS is busy, or the function ran out of time; also as 504. Try again. The body is AWS's own.",
  507: "In local mode, the server's disk is full. Try again once its admin has made room.",
};

/** The failures that follow from what a route takes and who may call it, and those that it names itself. */
export function failuresOf({
  path,
  access,
  takesToken,
  takesSecret,
  query,
  accepts,
  fails,
}: RouteSpec): Partial<Record<number, string>> {
  return {
    ...((query || accepts) && { 400: "A parameter or the body is malformed." }),
    ...(access && { 401: "No key was sent, or it is not known." }),
    ...(takesToken && {
      401: "The key is not known, or the list is sealed and nothing was sent.",
      403: "The list is another's, and is sealed.",
    }),
    ...(takesSecret && { 401: "No secret was sent, or it is not whole." }),
    ...(access === "admin" && { 403: "The key is not the admin's." }),
    ...(query?.publisher && {
      403: "Only the admin may name another publisher.",
      404: "There is no such publisher.",
    }),
    ...(path.includes("{") && { 404: "There is nothing at this path." }),
    ...(accepts && { 413: "The body is past a limit." }),
    ...fails,
  };
}
