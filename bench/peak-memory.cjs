// Preloaded into a measured process, to send its peak resident memory, in bytes, down a fourth pipe.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS * 1024)));
