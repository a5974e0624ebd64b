// Builds the window, and opens it.
import { run } from './build-app.js';

run(`${process.env.CARGO_TARGET_DIR ?? 'target'}/quick/burstscope-desktop`, ...process.argv.slice(2));
