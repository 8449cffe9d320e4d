// Records the package's public types. Run it after a change that only adds to them; see test/package/types.test.ts.
import { writeFileSync } from 'node:fs';
import { publicTypes } from './declarations.mjs';

writeFileSync('test/package/public-types.txt', publicTypes());
