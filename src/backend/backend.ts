import type {
  Offered,
  Entry,
  ExportChoice,
  Language,
  NamedSites,
  Opened,
  PageMode,
  PageProgress,
  Pick,
  Preview,
  Progress,
  Reply,
  Sample,
  Secrets,
  Shown,
  TestRequest,
} from '../bindings';

export type OnProgress = (progress: Progress) => void;
/** The saved file's path, or null if the user backed out. */
export type Saved = Promise<string | null>;

/** All that the window asks of the outside. Calls reject with a `Problem`. */
export interface Backend {
  systemLanguage(): Promise<Language>;
  /** With `pages` null, a page is only downloaded. */
  runTest(
    request: TestRequest,
    secrets: Secrets,
    pages: PageMode | null,
    locate: boolean,
    onProgress: (progress: PageProgress) => void,
  ): Promise<Shown>;
  /** Answers a page's test that waits for the user. */
  reply(reply: Reply): Promise<void>;
  cancel(): Promise<void>;
  /** `request` holds that side's address alone. */
  experiment(side: number, request: TestRequest, secrets: Secrets, onProgress: OnProgress): Promise<Shown>;
  /** Ends when it is cancelled, with the whole watch unless no run had finished. */
  watch(
    request: TestRequest,
    secrets: Secrets,
    everySeconds: number,
    locate: boolean,
    onSample: (sample: Sample) => void,
  ): Promise<Shown | null>;
  namedSites(): Promise<NamedSites>;
  nameSites(sites: string[]): Promise<NamedSites>;
  checkConnection(proxy: string, onProgress: OnProgress): Promise<Shown>;
  compose(picks: Pick[], onProgress: OnProgress): Promise<Shown>;
  listConnections(file: number, onProgress: OnProgress): Promise<Offered>;
  showExample(): Promise<Shown>;

  chooseFiles(): Promise<void>;
  /** Called for what was chosen, dropped or double-clicked, at start-up and later. */
  onOpened(handle: (opened: Opened[]) => void): Promise<void>;
  readLink(text: string): Promise<TestRequest>;

  listHistory(): Promise<Entry[]>;
  openKept(id: string): Promise<Shown>;
  deleteKept(id: string): Promise<void>;
  annotate(ticket: string, note: string): Promise<Shown>;
  reword(): Promise<Shown>;
  swapPage(): Promise<Shown>;

  previewExport(choice: ExportChoice): Promise<Preview>;
  export(choice: ExportChoice): Saved;
  savePicture(png: Blob): Saved;
  makeLink(request: TestRequest): Promise<string>;
  saveRequest(request: TestRequest): Saved;
}
