import { run } from "#test/command.ts";

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Milliseconds for a shell command, timed inside the shell so that starting it from Node does not count. */
export async function timeShell(command, { times = 1, ...options } = {}) {
  const script = `set -e; start=$EPOCHREALTIME; for ((i = 0; i < ${times}; i++)); do { ${command}; } >/dev/null; done; echo $start $EPOCHREALTIME`;
  const { status, stdout, stderr } = await run("bash", ["-c", script], {
    ...options,
    env: { ...options.env, LC_ALL: "C" },
  });
  if (status !== 0)
    throw new Error(
      `A command failed. The baselines need libxml2-utils, lua5.4, libvips-tools and unzip.\n${command}\n${stderr}`,
    );
  const [start, end] = stdout.split(" ").map(Number);
  return ((end - start) * 1000) / times;
}

/** The median of each measure. They take turns, so that a change in the machine's load falls on all alike. */
export async function medians(rounds, ...measures) {
  const samples = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) samples[index].push(await measure());
  }
  return samples.map((values) => quantile(values, 0.5));
}
