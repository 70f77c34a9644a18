import fc from "fast-check";
import { renamed, tar, tarGz, zip } from "#test/archives.ts";

const LEGACY = {
  "windows-1250": { Ż: 0xaf, ó: 0xf3, ł: 0xb3, ś: 0x9c, ż: 0xbf },
  "ISO-8859-2": { Ż: 0xaf, ó: 0xf3, ł: 0xb3, ś: 0xb6, ż: 0xbf },
};
const VALUE = />([^<>\s][^<>]*)</g;

const SPELLINGS = {
  references: (xml) =>
    xml.replace(/\P{ASCII}/gu, (letter) =>
      letter === "ó" ? "&#243;" : `&#x${letter.codePointAt(0).toString(16)};`,
    ),
  cdata: (xml) => xml.replace(VALUE, "><![CDATA[$1]]><"),
  comments: (xml) =>
    xml.replace(VALUE, (_, value) => `>${value.slice(0, 1)}<!-- a & <b> -->${value.slice(1)}<?note it's?><`),
  spaces: (xml) => xml.replace(VALUE, ">\n\t $1 \n<").replace('minCount="2"', "minCount = ' 2 '"),
  plain: (xml) => xml,
};
const NAMESPACES = {
  none: (xml) => xml.replace(' xmlns="armycalc"', ""),
  prefixed: (xml) => xml.replace(/<(\/?)(?=[a-z]\w*[ >\n])(?!b>)/g, "<$1ac:").replace("xmlns=", "xmlns:ac="),
  plain: (xml) => xml,
};
export const ENCODINGS = {
  utf8: (xml) => Buffer.from(xml),
  bom: (xml) => Buffer.from(`\uFEFF${xml}`),
  utf16le: (xml) => Buffer.from(`\uFEFF${xml.replace("utf-8", "UTF-16")}`, "utf16le"),
  utf16be: (xml) => Buffer.from(`\uFEFF${xml}`, "utf16le").swap16(),
  ...Object.fromEntries(
    Object.entries(LEGACY).map(([name, table]) => [
      name,
      (xml) =>
        Buffer.from([...xml.replace("utf-8", name)].map((letter) => table[letter] ?? letter.charCodeAt(0))),
    ]),
  ),
};
const oneOf = (forms) => fc.constantFrom(...Object.keys(forms));
export const textForms = fc
  .record({
    spelling: oneOf(SPELLINGS),
    namespace: oneOf(NAMESPACES),
    encoding: oneOf(ENCODINGS),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  })
  .map((form) => ({
    ...form,
    save: (xml) =>
      ENCODINGS[form.encoding](
        NAMESPACES[form.namespace](SPELLINGS[form.spelling](xml)).replaceAll("\n", form.lineEnd),
      ),
  }));

const LITTER = {
  ".DS_Store": "x",
  "__MACOSX/._info.xml": "x",
  "media/Thumbs.db": "x",
  "._units.xml": "x",
  "desktop.ini": "x",
};
export const packings = fc
  .record({
    container: oneOf({ tar, tarGz, zip }),
    prefix: fc.constantFrom("", "./", "My Game (1)/", "./żółw/"),
    spelling: fc.constantFrom("plain", "backslashes", "capitals", "decomposed"),
    litter: fc.boolean(),
    padding: fc.constantFrom(0, 100, 10_240),
  })
  .map((form) => ({
    ...form,
    async save(files) {
      const respell = {
        plain: (name) => name,
        backslashes: (name) => name.replaceAll("/", "\\"),
        capitals: (name) => name.replace(/\.(png|xml|lua)$/, (ending) => ending.toUpperCase()),
        decomposed: (name) => name.normalize("NFD"),
      }[form.spelling];
      const named = renamed({ ...files, ...(form.litter && LITTER) }, (name) => respell(form.prefix + name));
      return Buffer.concat([await { tar, tarGz, zip }[form.container](named), Buffer.alloc(form.padding)]);
    },
  }));
