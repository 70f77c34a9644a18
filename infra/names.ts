/** SST prefixes the names of its own components. Plain AWS resources need the same, or stages would collide. */
export function stageName(name: string): string {
  return `${$app.name}-${$app.stage}-${name}`;
}

/** `dead-letter` as `DeadLetter`, the form of SST's logical names. */
export function logicalName(name: string): string {
  return name.replace(/(?:^|-)(\w)/g, (_match: string, letter: string): string => letter.toUpperCase());
}

export function metricsNamespace(): string {
  return `Muster/${$app.stage}`;
}
