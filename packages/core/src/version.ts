/** The package's version. A test holds it equal to package.json's. */
export const VERSION: string = "1.0.0";
