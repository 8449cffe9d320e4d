// It reads the same files as Copilot CLI, whose format covers its tools and its kind of answer.
export { hooks } from '../copilot/hooks.js';
