// The build puts in the version from package.json.
declare const PACKAGE_VERSION: string;

export const VERSION: string = PACKAGE_VERSION;
