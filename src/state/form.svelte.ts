import type { Helpdesk, OfferedCertificate, PageMode, Secrets, TestOptions, TestRequest } from '../bindings';
import { holdsSecret, hostOf, nameOf } from './addresses';

/** How a test is run, whatever it tests. */
export interface Method {
  options: TestOptions;
  /** How an address that turns out to be a page is tested; null only downloads it. */
  pages: PageMode | null;
}

/** What is tested, with all that belongs to that test alone. */
export interface Subject {
  addresses: [string, string];
  labels: [string, string];
  ticket: string;
  /** Who asked for the test. */
  helpdesk: Helpdesk | null;
  headers: string;
  certificate: (OfferedCertificate & { password: string }) | null;
}

export const USUAL_OPTIONS: TestOptions = {
  large_file: true,
  capture: 'if_possible',
  family: null,
  max_megabytes: null,
  max_seconds: null,
  runs: 3,
  confirm: false,
  experiments: [],
  connections: null,
};

export function subjectOf([a = '', b = '']: string[], rest: Partial<Subject> = {}): Subject {
  return {
    addresses: [a, b],
    labels: ['', ''],
    ticket: '',
    helpdesk: null,
    headers: '',
    certificate: null,
    ...rest,
  };
}

/** What the user has filled in. */
export class Form {
  subject: Subject = $state(subjectOf([]));
  method: Method = $state({ options: { ...USUAL_OPTIONS }, pages: 'load' });
  locates: boolean = $state(true);
  everySeconds: number | null = $state(60);
  proxy: string = $state('');
  /** The hosts that the user has allowed their company sign-in, until the window closes. */
  negotiateHosts: string[] = $state([]);

  /** What has gone into a test. As long as it stands unchanged, it is that test's and not the next one's. */
  private used: Subject | null = null;
  private isCorrecting = false;
  /** The user's own method, while that of a link or an earlier test stands in the form. */
  private setAside: { own: Method; borrowed: Method } | null = null;

  get request(): TestRequest {
    return {
      addresses: this.subject.addresses.map((address) => address.trim()).filter(Boolean),
      options: $state.snapshot(this.method.options),
      ticket: this.subject.ticket.trim() || null,
    };
  }

  get secrets(): Secrets {
    const { addresses, headers, certificate } = this.subject;
    return {
      proxy: this.proxy,
      // They go to the request's first address, which must be the one that they were typed for.
      headers: addresses[0].trim() ? headers.split('\n') : [],
      negotiate_hosts: [...this.negotiateHosts],
      certificate: certificate && { id: certificate.id, password: certificate.password },
    };
  }

  /** Whether the test needs something that no report keeps. */
  get hasSecrets(): boolean {
    const { addresses, headers } = this.subject;
    return addresses.some(holdsSecret) || headers.trim() !== '';
  }

  /** One for each of the request's addresses. */
  get labels(): string[] {
    return this.subject.labels.filter((_, side) => this.subject.addresses[side]?.trim());
  }

  get names(): string[] {
    return this.request.addresses.map((address, side) => this.labels[side] || nameOf(address));
  }

  /** What belonged to the last test does not follow a new address. */
  setAddress(side: 0 | 1, address: string): void {
    const { subject, used } = this;
    if (address === subject.addresses[side]) return;
    subject.addresses[side] = address;
    if (!used) return;
    if (!this.isCorrecting && subject.labels[side] === used.labels[side]) subject.labels[side] = '';
    if (side === 1) return;
    const host = hostOf(address);
    if (host === '' || host !== hostOf(used.addresses[0])) this.drop(['headers', 'certificate'], used);
    if (this.isCorrecting) return;
    this.drop(['ticket', 'helpdesk'], used);
    this.restoreMethod();
  }

  private drop(fields: (keyof Subject)[], used: Subject): void {
    const blank = subjectOf([]);
    for (const field of fields.filter(
      (field) => JSON.stringify(this.subject[field]) === JSON.stringify(used[field]),
    ))
      for (const subject of [this.subject, used]) Object.assign(subject, { [field]: blank[field] });
  }

  /** With the sides as the test will have them: a lone second address becomes the first. */
  snapshot(): Subject {
    const [a = '', b = ''] = this.request.addresses;
    return { ...$state.snapshot(this.subject), addresses: [a, b] };
  }

  markUsed(): void {
    [this.used, this.isCorrecting] = [$state.snapshot(this.subject), false];
  }

  /** The next change of address corrects this test, and does not begin another. */
  keepTicket(): void {
    this.isCorrecting = true;
  }

  /** Experiments never start unasked, whatever `method` says. */
  fill(subject: Subject, method?: Partial<Method> & { options: TestOptions }): void {
    this.restoreMethod();
    this.subject = structuredClone(subject);
    [this.used, this.isCorrecting] = [null, false];
    if (!method) return;
    const own = $state.snapshot(this.method);
    const runs = method.options.runs ?? USUAL_OPTIONS.runs;
    this.method = {
      pages: method.pages === undefined ? own.pages : method.pages,
      options: { ...method.options, runs, confirm: false, experiments: [] },
    };
    this.setAside = { own, borrowed: $state.snapshot(this.method) };
    this.markUsed();
  }

  /** What the user has changed meanwhile stays. */
  private restoreMethod(): void {
    if (!this.setAside) return;
    const { own, borrowed } = this.setAside;
    const { options, pages } = $state.snapshot(this.method);
    const changed = Object.entries(options).filter(
      ([name, value]) => String(value) !== String(borrowed.options[name as keyof TestOptions]),
    );
    this.method = {
      options: { ...own.options, ...Object.fromEntries(changed) },
      pages: pages === borrowed.pages ? own.pages : pages,
    };
    this.setAside = null;
  }
}
