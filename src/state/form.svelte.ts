import type { PageMode, Secrets, TestOptions, TestRequest } from '../bindings';
import { t } from '../i18n.svelte';

const USUAL: TestOptions = {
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

/** What the user has filled in. */
export class Form {
  addresses: [string, string] = $state(['', '']);
  options: TestOptions = $state({ ...USUAL });
  /** How an address that turns out to be a page is tested; null only downloads it. */
  pages: PageMode | null = $state('load');
  locates: boolean = $state(true);
  ticket: string = $state('');
  everySeconds: number | null = $state(60);
  proxy: string = $state('');
  headers: string = $state('');

  get request(): TestRequest {
    return {
      addresses: this.addresses.map((address) => address.trim()).filter(Boolean),
      options: $state.snapshot(this.options),
      ticket: this.ticket.trim() || null,
    };
  }

  get secrets(): Secrets {
    return { proxy: this.proxy, headers: this.headers.split('\n') };
  }

  /** What to call each address on screen. A pasted command holds cookies, which are not for showing. */
  get names(): string[] {
    return this.request.addresses.map((address) =>
      /\s|\("/.test(address) ? t('pasted-request') : address.replace(/^((?:\w+:\/\/)?)[^/]*@/, '$1'),
    );
  }

  /** Headers typed for one site must not follow someone else's request to another, nor experiments start unasked. */
  fill(request: TestRequest): void {
    this.addresses = [request.addresses[0] ?? '', request.addresses[1] ?? ''];
    this.options = {
      ...request.options,
      runs: request.options.runs ?? USUAL.runs,
      confirm: false,
      experiments: [],
    };
    this.ticket = request.ticket ?? '';
    this.headers = '';
  }
}
