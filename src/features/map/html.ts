import { createHash } from 'node:crypto';
import type { PageData } from './page-data.js';

/** The built script and styles of the page. */
export interface PageAssets {
  script: string;
  styles: string;
}

// Every release must start its pages with these bytes, or it will not replace those of earlier ones.
export const PAGE_OPENING = '<!doctype html>\n<!-- agentbrief map -->\n';

/** One file that may load nothing and run only its own script. Users' text is in it as JSON alone. */
export function mapHtml(data: PageData, { script, styles }: PageAssets): string {
  const policy = [
    "default-src 'none'",
    `script-src '${hashOf(script)}'`,
    `style-src '${hashOf(styles)}'`,
    // For the empty icon, without which a browser asks a server for one.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `${PAGE_OPENING}<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>agentbrief map</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
<noscript>This page needs JavaScript. "agentbrief map" prints the same map in a terminal.</noscript>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

function hashOf(text: string): string {
  return `sha256-${createHash('sha256').update(text).digest('base64')}`;
}
