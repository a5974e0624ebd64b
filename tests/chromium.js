import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The installed Chromium, Edge or Chrome. */
export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  return chromium.launch(
    executablePath ? { executablePath } : { channel: process.platform === 'win32' ? 'msedge' : 'chrome' },
  );
}
