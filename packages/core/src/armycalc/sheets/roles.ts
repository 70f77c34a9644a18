/** Whether a file's name says only which of a game's sheets it is. */
export function isSheetRole(name: string): boolean {
  return /^(units|lists|rules|game|settings|factions|profiles|models|weapons|glossary|changes)$/i.test(name);
}
