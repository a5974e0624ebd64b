// Prints a report with every list cut to three items, as a seed for the fuzzer.
import { readFileSync } from 'node:fs';

const short = (key, value) =>
  key === 'packets' && value?.data ? null : Array.isArray(value) ? value.slice(0, 3) : value;
console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[2], 'utf8'), short)));
