import pdfmake from "pdfmake";
import type { Content, TDocumentDefinitions } from "pdfmake/interfaces.js";
import layoutModule, { type Builder } from "pdfmake/js/LayoutBuilder.js";
import rendererModule, { type PageRenderer } from "pdfmake/js/Renderer.js";
import { withDeadline } from "../../deadline.ts";
import { indexed } from "../../indexed.ts";
import type { CjkFonts } from "./cjk.ts";
import { lineReorderer } from "./direction.ts";
import { FONT, FONT_FILES } from "./faces.ts";

/** In points: enough for a heading and a few lines. */
const ROOM_TO_BEGIN: number = 120;

interface PrintJob {
  /** When laying out must be done, on the clock of `performance.now`. Only a display script has such a time. */
  readonly deadline?: number;
  readonly cjk: CjkFonts;
}

pdfmake.addFonts({ [FONT]: FONT_FILES });
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => Object.values(FONT_FILES).includes(path));

/** The documents that are being laid out, by their content. */
const jobs: WeakMap<object, PrintJob> = new WeakMap();

const builder: Builder = ("default" in layoutModule ? layoutModule.default : layoutModule).prototype;
const { layoutDocument, processNode, moveToNextPageIfNeeded, buildNextLine } = builder;

// pdfmake lays out behind an await, where a deadline around the call cannot reach. And it takes fonts only as
// files, which cannot say what weight is wanted of a variable font.
builder.layoutDocument = function (content, document, ...rest) {
  const job = jobs.get(content);
  if (!job) return layoutDocument.call(this, content, document, ...rest);
  const { provideFont } = document;
  document.provideFont = (family, bold, italics) => {
    const font = job.cjk.font(family, bold);
    return font ? document.font(font)._font : provideFont.call(document, family, bold, italics);
  };
  const layOut = (): unknown => layoutDocument.call(this, content, document, ...rest);
  return job.deadline === undefined ? layOut() : withDeadline(job.deadline - performance.now(), layOut);
};

// pdfmake begins a page for an unbreakable block that proves taller than one, however empty that leaves this one.
builder.moveToNextPageIfNeeded = function (...rest) {
  if (this.writer.context().availableHeight < ROOM_TO_BEGIN) moveToNextPageIfNeeded.apply(this, rest);
};

// pdfmake's own `pageBreakBefore` lays the whole document out again for each break.
builder.processNode = function (node, ...rest) {
  if (node.roomNeeded && this.writer.context().availableHeight < node.roomNeeded)
    moveToNextPageIfNeeded.call(this);
  processNode.call(this, node, ...rest);
};

const reordererOf = indexed(lineReorderer);

// pdfmake knows only one direction of writing.
builder.buildNextLine = function (node) {
  if (!node.isTwoWay) return buildNextLine.call(this, node);
  const reorder = reordererOf(node._inlines);
  const line = buildNextLine.call(this, node);
  if (line) reorder(line);
  return line;
};

const renderer: PageRenderer = ("default" in rendererModule ? rendererModule.default : rendererModule)
  .prototype;
const { renderVector } = renderer;

// pdfmake takes no content that is already set.
renderer.renderVector = function (vector) {
  if (vector.draw) vector.draw(this.pdfDocument, vector.x, vector.y);
  else renderVector.call(this, vector);
};

/**
 * A node with `roomNeeded` begins a page if fewer points than that are left. Throws DeadlineExceeded if laying
 * out is not done in time.
 */
export function print(
  document: TDocumentDefinitions & { content: Content[] },
  job: PrintJob,
): Promise<Uint8Array> {
  jobs.set(document.content, job);
  return pdfmake.createPdf(document).getBuffer();
}
