declare module "pdfmake/js/LayoutBuilder.js" {
  /** pdfmake's subclass of pdfkit's document. */
  export interface PdfDocument {
    _font: EmbeddedFont;
    provideFont(family: string, bold: boolean, italics: boolean): EmbeddedFont;
    provideImage(name: string): object;
    font(font: object): this;
    fontSize(size: number): this;
    fillColor(color: string): this;
    text(text: string, x: number, y: number, options: object): this;
    link(x: number, y: number, width: number, height: number, url: string): this;
    rect(x: number, y: number, width: number, height: number): this;
    fill(color: string): this;
    image(image: object, x: number, y: number, options: object): this;
  }

  /** A font in one document. */
  export interface EmbeddedFont {
    readonly font: import("fontkit").Font;
    /** From the font's units to thousandths of an em. */
    readonly scale: number;
    ref(): unknown;
  }

  /** A vector that draws itself, from where pdfmake has put it. */
  export interface Drawn {
    readonly x: number;
    readonly y: number;
    readonly draw?: (document: PdfDocument, x: number, y: number) => void;
  }

  /** A word or less, measured. */
  export interface Inline {
    readonly text: string;
    readonly lineEnd?: boolean;
    readonly alignment: string;
    readonly font: { widthOfString(text: string, size: number): number };
    readonly fontSize: number;
    readonly width: number;
    x: number;
  }

  export interface Line {
    inlines: Inline[];
    readonly maxWidth: number;
    getWidth(): number;
  }

  export interface Builder {
    readonly writer: { context(): { readonly availableHeight: number } };
    layoutDocument(content: object, document: PdfDocument, ...rest: unknown[]): unknown;
    processNode(node: { readonly roomNeeded?: number }, ...rest: unknown[]): void;
    /** Takes a line's worth from the node's inlines. */
    buildNextLine(node: { readonly isTwoWay?: boolean; readonly _inlines: Inline[] }): Line | null;
    /** Begins a page, unless this one is empty. */
    moveToNextPageIfNeeded(...rest: unknown[]): void;
  }

  /** Node and bundlers disagree on the default export of a module that was compiled to CommonJS. */
  const builder: { readonly prototype: Builder } | { readonly default: { readonly prototype: Builder } };
  export default builder;
}

declare module "pdfmake/js/Renderer.js" {
  import type { Drawn, PdfDocument } from "pdfmake/js/LayoutBuilder.js";

  export interface PageRenderer {
    readonly pdfDocument: PdfDocument;
    renderVector(vector: Drawn): void;
  }

  const renderer:
    | { readonly prototype: PageRenderer }
    | { readonly default: { readonly prototype: PageRenderer } };
  export default renderer;
}
