/** True in `npm test`, which takes short cuts. `npm run test:stress` runs the same files without them. */
export const IS_QUICK = process.env.MUSTER_QUICK === "true";

/** Of costly cases that are much alike, `npm test` takes the first few. */
export const firstOf = (count, cases) => (IS_QUICK ? cases.slice(0, count) : cases);

/** Of a property's runs, it makes a tenth. With one seed, they are the first of the stress suite's. */
export const shareOf = (runs) => (IS_QUICK ? Math.ceil(runs / 10) : runs);
