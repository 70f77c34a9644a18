// Loads a bundle, answers one event, and exits.

const { handler } = await import(process.argv[2]);
const { statusCode } = await handler(JSON.parse(process.argv[3]));
process.exit(statusCode === 200 ? 0 : 1);
