import fc from 'fast-check';

// The same cases on every run; set FC_SEED to try others.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1), numRuns: 100 });
