// Stands in for Lambda's runtime: loads a bundle, and calls its handler with each event that the parent sends.

const { handler } = await import(process.argv[2]);

process.on("message", async (event) => {
  const started = performance.now();
  const result = await handler(event, { awsRequestId: "request", getRemainingTimeInMillis: () => 29_000 });
  process.send({
    result,
    milliseconds: performance.now() - started,
    peakMb: process.resourceUsage().maxRSS / 1024,
  });
});
process.on("disconnect", () => process.exit());
process.send("ready");
