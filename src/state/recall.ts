// What it takes to run a test again, which is more than its report holds.
import type { Report, Shown, UserAction } from '../bindings';
import { subjectOf, UNBOUND, type Subject } from './form.svelte';

const NEEDED_SECRETS = 'needed-secrets';
const NEEDED_QUERY = 'needed-query';
const MOST_NOTED = 200;

const keyOf = ({ id, report }: Shown): string => id ?? report.created;
const noted = (list: string): string[] => localStorage.getItem(list)?.split('\n') ?? [];
const note = (list: string, shown: Shown): void =>
  localStorage.setItem(list, [...noted(list), keyOf(shown)].slice(-MOST_NOTED).join('\n'));
const hasQuery = (address: string | undefined): boolean => /\?./.test(address ?? '');

function addressesOf(report: Report): string[] {
  return report.sides.map((side) => side.page?.url ?? side.source.name);
}

/** A report of an earlier version says only that it is of an action. */
function actionOf({ sides }: Report): UserAction | null {
  const load = sides.find((side) => side.load?.is_action)?.load;
  return load
    ? { kind: load.action?.kind ?? 'clicking', name: load.action?.name ?? null, control: null }
    : null;
}

/** Holds each test's secrets in memory. On disk it notes only which tests had some. */
export class Recall {
  private readonly subjects = new Map<string, Subject>();
  private readonly warned = new Set<string>();

  keep(shown: Shown, subject: Subject, hasSecrets: boolean): void {
    this.subjects.set(keyOf(shown), subject);
    if (hasSecrets) note(NEEDED_SECRETS, shown);
    const dropsQuery = (kept: string, side: number): boolean =>
      hasQuery(subject.addresses[side]) && !hasQuery(kept);
    if (addressesOf(shown.report).some(dropsQuery)) note(NEEDED_QUERY, shown);
  }

  hasLostSecrets(shown: Shown): boolean {
    return !this.subjects.has(keyOf(shown)) && noted(NEEDED_SECRETS).includes(keyOf(shown));
  }

  /** A page's report holds its address without the query, which may then be another page. True once for each. */
  shouldWarnOfLostQuery(shown: Shown): boolean {
    const key = keyOf(shown);
    const isDue = !this.subjects.has(key) && !this.warned.has(key) && noted(NEEDED_QUERY).includes(key);
    this.warned.add(key);
    return isDue;
  }

  /** The ticket and the names are the report's, since they can be changed after the test. */
  subjectOf(shown: Shown): Subject {
    const { report } = shown;
    const subject = this.subjects.get(keyOf(shown)) ?? subjectOf(addressesOf(report));
    const own = {
      number: report.ticket ?? '',
      helpdesk: report.helpdesk ?? null,
      address: subject.addresses[0],
    };
    // A mistyped address was tested without the ticket, which is still there for the right one.
    const keepsOther =
      !own.number && !own.helpdesk && ![UNBOUND, own.address].includes(subject.ticket.address);
    return {
      ...subject,
      labels: [report.sides[0]?.label ?? '', report.sides[1]?.label ?? ''],
      ticket: keepsOther ? subject.ticket : own,
      action: subject.action ?? actionOf(report),
    };
  }
}
