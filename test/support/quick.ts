/** True in `npm test`, which takes short cuts. `npm run test:stress` runs the same files without them. */
export const IS_QUICK = process.env.MUSTER_QUICK === "true";
