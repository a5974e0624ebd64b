// What it takes to run a test again, which is more than its report holds.
import type { Report, Shown } from '../bindings';
import { subjectOf, type Subject } from './form.svelte';

const NEEDED_SECRETS = 'needed-secrets';
const MOST_NOTED = 200;

const keyOf = ({ id, report }: Shown): string => id ?? report.created;
const noted = (): string[] => localStorage.getItem(NEEDED_SECRETS)?.split('\n') ?? [];

function addressesOf(report: Report): string[] {
  return report.sides.map((side) => side.page?.url ?? side.source.name);
}

/** Holds each test's secrets in memory. On disk it notes only which tests had some. */
export class Recall {
  private readonly subjects = new Map<string, Subject>();

  keep(shown: Shown, subject: Subject, hasSecrets: boolean): void {
    this.subjects.set(keyOf(shown), subject);
    if (hasSecrets)
      localStorage.setItem(NEEDED_SECRETS, [...noted(), keyOf(shown)].slice(-MOST_NOTED).join('\n'));
  }

  hasLostSecrets(shown: Shown): boolean {
    return !this.subjects.has(keyOf(shown)) && noted().includes(keyOf(shown));
  }

  /** The ticket and the names are the report's, since they can be changed after the test. */
  subjectOf(shown: Shown): Subject {
    const { report } = shown;
    return {
      ...(this.subjects.get(keyOf(shown)) ?? subjectOf(addressesOf(report))),
      labels: [report.sides[0]?.label ?? '', report.sides[1]?.label ?? ''],
      ticket: report.ticket ?? '',
      helpdesk: report.helpdesk ?? null,
    };
  }
}
