/** Comments and long strings, in which a backslash is plain text, or else a quoted string. */
const TOKEN: RegExp =
  /(?:--)?\[(=*)\[[\s\S]*?(?:\]\1\]|$)|--.*|(["'])(?:[^\\\n"']+|\\[\s\S]|(?!\2)["'])*\2?/g;

/** Lua 5.1 reads an unknown escape such as "\." as the character itself, where 5.4 refuses the script. */
export function withoutUnknownEscapes(source: string): string {
  return source.replace(TOKEN, (token, _level, quote) =>
    quote
      ? token.replace(/\\([\s\S])/g, (whole, after) => (/[abfnrtv\\"'\n\d]/.test(after) ? whole : after))
      : token,
  );
}
