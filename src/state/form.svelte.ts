import type {
  AddressFacts,
  Helpdesk,
  OfferedCertificate,
  PageMode,
  Secrets,
  TestOptions,
  TestRequest,
  UserAction,
} from '../bindings';
import type { Addresses } from './addresses';

/** How a test is run, whatever it tests. */
export interface Method {
  options: TestOptions;
  /** How an address that turns out to be a page is opened; null only downloads it. */
  pages: PageMode | null;
}

/** What lets a test in at one origin. */
export interface Login {
  headers: string;
  certificate: (OfferedCertificate & { password: string }) | null;
}

/** A ticket, and who asked for its test. */
export interface Ticket {
  number: string;
  helpdesk: Helpdesk | null;
  /** The first address of the tests that it goes on. */
  address: string;
}

/** What is tested, with all that belongs to that test alone. */
export interface Subject {
  addresses: [string, string];
  labels: [string, string];
  ticket: Ticket;
  /** The step that is slow; null where it is the opening. */
  action: UserAction | null;
  /** By the origin that each was given for. */
  logins: Record<string, Login>;
}

/** Stands for the address or origin of what was given before there was one. The first to be entered takes its place. */
export const UNBOUND = '';

const NO_LOGIN: Login = { headers: '', certificate: null };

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
  const ticket = { number: '', helpdesk: null, address: UNBOUND };
  return { addresses: [a, b], labels: ['', ''], ticket, action: null, logins: {}, ...rest };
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

  /** What has gone into a test. Its names and its method stand for as long as its addresses do. */
  private used: Subject | null = null;
  private isCorrecting = false;
  /** The user's own method, while that of a link or an earlier test stands in the form. */
  private setAside: { own: Method; borrowed: Method } | null = null;
  /** The borrowed method, while another address stands in the form. */
  private returned: Method | null = null;
  private readonly addresses: Addresses;

  constructor(addresses: Addresses) {
    this.addresses = addresses;
  }

  get request(): TestRequest {
    return {
      addresses: this.subject.addresses.map((address) => address.trim()).filter(Boolean),
      options: $state.snapshot(this.method.options),
      ticket: this.ticket?.number.trim() || null,
      action: $state.snapshot(this.subject.action) ?? undefined,
    };
  }

  get pages(): PageMode | null {
    return this.subject.action ? 'action' : this.method.pages;
  }

  /** Of each of the request's addresses, once the backend has answered. */
  get facts(): (AddressFacts | undefined)[] {
    return this.request.addresses.map((address) => this.addresses.factsOf(address));
  }

  /** Null while the first address is not the ticket's own. */
  get ticket(): Ticket | null {
    const { ticket, addresses } = this.subject;
    return [UNBOUND, addresses[0].trim()].includes(ticket.address) ? ticket : null;
  }

  setTicket(number: string): void {
    this.subject.ticket = { number, helpdesk: this.ticket?.helpdesk ?? null, address: UNBOUND };
    this.bind();
  }

  /** Moves the ticket to the address that stands in the form. */
  takeTicketAlong(): void {
    this.subject.ticket.address = this.subject.addresses[0].trim();
  }

  originOf(side: 0 | 1): string {
    return this.addresses.originOf(this.subject.addresses[side]) ?? UNBOUND;
  }

  loginAt(origin: string): Login {
    return this.subject.logins[origin] ?? NO_LOGIN;
  }

  /** Without a change, it is forgotten. */
  setLogin(origin: string, change: Partial<Login> = NO_LOGIN): void {
    const logins = Object.entries({
      ...this.subject.logins,
      [origin]: { ...this.loginAt(origin), ...change },
    });
    this.subject.logins = Object.fromEntries(
      logins.filter(([, login]) => login.headers || login.certificate),
    );
  }

  /** The origin whose login the test will use. A test has only one. */
  get loginOrigin(): string | null {
    const origins = [this.originOf(0), this.originOf(1)];
    return origins.find((origin) => origin !== UNBOUND && origin in this.subject.logins) ?? null;
  }

  /** Gives what was typed ahead of an address to the one that has now been entered. */
  bind(): void {
    const [origin, { ticket, logins }] = [this.originOf(0), this.subject];
    if (origin === UNBOUND) return;
    if (ticket.address === UNBOUND) this.takeTicketAlong();
    if (!logins[UNBOUND]) return;
    this.setLogin(origin, logins[UNBOUND]);
    this.setLogin(UNBOUND);
  }

  get secrets(): Secrets {
    const origin = this.loginOrigin;
    const { headers, certificate } = origin ? this.loginAt(origin) : NO_LOGIN;
    return {
      proxy: this.proxy,
      headers: headers.split('\n').filter((line) => line.trim()),
      negotiate_hosts: [...this.negotiateHosts],
      certificate: certificate && { id: certificate.id, password: certificate.password },
      origin,
    };
  }

  /** Whether the test needs something that no report keeps. */
  get hasSecrets(): boolean {
    return this.facts.some((facts) => facts?.has_secret) || this.secrets.headers.length > 0;
  }

  /** One for each of the request's addresses. */
  get labels(): string[] {
    return this.subject.labels.filter((_, side) => this.subject.addresses[side]?.trim());
  }

  get names(): string[] {
    return this.request.addresses.map((address, side) => this.labels[side] || this.addresses.nameOf(address));
  }

  /** What belonged to the last test does not follow a new address, and comes back with its own. */
  setAddress(side: 0 | 1, address: string): void {
    const { subject, used } = this;
    if (address === subject.addresses[side]) return;
    const movesTicket = this.isCorrecting && this.ticket !== null;
    subject.addresses[side] = address;
    if (movesTicket) this.takeTicketAlong();
    if (!used || this.isCorrecting) return;
    if (address.trim() === used.addresses[side].trim()) {
      subject.labels[side] ||= used.labels[side];
      if (side === 0 && this.returned) this.borrowMethod(this.returned);
    } else {
      if (subject.labels[side] === used.labels[side]) subject.labels[side] = '';
      if (side === 0) this.restoreMethod();
    }
  }

  /** With the sides as the test will have them: a lone second address becomes the first. */
  snapshot(): Subject {
    const [a = '', b = ''] = this.request.addresses;
    return { ...$state.snapshot(this.subject), addresses: [a, b] };
  }

  markUsed(): void {
    [this.used, this.isCorrecting, this.returned] = [$state.snapshot(this.subject), false, null];
  }

  /** The next change of address corrects this test, and does not begin another. */
  keepTicket(): void {
    this.isCorrecting = true;
  }

  /** Experiments never start unasked, whatever `method` says. */
  fill(subject: Subject, method?: Partial<Method> & { options: TestOptions }): void {
    this.restoreMethod();
    this.subject = structuredClone(subject);
    [this.used, this.isCorrecting, this.returned] = [null, false, null];
    if (!method) return;
    const runs = method.options.runs ?? USUAL_OPTIONS.runs;
    this.borrowMethod({
      pages: method.pages === undefined ? this.method.pages : method.pages,
      options: { ...method.options, runs, confirm: false, experiments: [] },
    });
    this.markUsed();
  }

  private borrowMethod(borrowed: Method): void {
    this.setAside = { own: $state.snapshot(this.method), borrowed };
    [this.method, this.returned] = [structuredClone(borrowed), null];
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
    [this.setAside, this.returned] = [null, { options, pages }];
  }
}
