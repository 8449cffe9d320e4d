// The preview of `bridge` on generated monorepos, in which every package's stub becomes a link and each rule is copied.
import { monorepo } from '../fixtures.mjs';
import { cliIn, compare, ratio } from '../timing.mjs';

export default function* measure() {
  const { folder } = monorepo(1000);
  const { bridge, check, tenth } = compare(
    { bridge: cliIn(folder, 'bridge'), check: cliIn(folder, 'check'), tenth: cliIn(monorepo(100).folder, 'bridge') },
    5,
  );
  yield ratio('preview on 1,000 packages, against check', bridge, check, 3);
  yield ratio('preview on 1,000 packages, against 100', bridge, tenth, 12);
}
