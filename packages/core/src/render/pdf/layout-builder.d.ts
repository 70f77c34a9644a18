declare module "pdfmake/js/LayoutBuilder.js" {
  /** pdfmake's subclass of pdfkit's document. */
  export interface PdfDocument {
    provideFont(family: string, bold: boolean, italics: boolean): unknown;
    font(font: object): { readonly _font: unknown };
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
