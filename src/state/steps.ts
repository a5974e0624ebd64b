// What can be done with the report on screen: one main thing, and the rest.
import type { FailureKind, Helpdesk, NextStep, Shown } from '../bindings';
import { t } from '../i18n.svelte';
import { clockOf, dayOf } from '../window/dates';
import { focusField, obey } from './commands';
import { hasCaveat } from './pages';
import type { Session } from './session.svelte';

export interface Step {
  id: string;
  label: string;
  run: () => unknown;
}

/** Whoever asked for the test, else the administrator's helpdesk. Nobody sends a report back to themselves. */
export function recipientOf(session: Session): Helpdesk | null {
  const helpdesk = session.shown?.report.helpdesk ?? session.settings.helpdesk;
  const isOwn = helpdesk?.address === session.settings.replyAddress.value.trim();
  return isOwn || session.isExample ? null : helpdesk;
}

/** The side that the answer is about. */
export function sideOf({ explanation }: Shown): 0 | 1 {
  return explanation.answer.side === 1 ? 1 : 0;
}

/** Whether a side's address has a token, and so is not asked again and again. */
function opensOnce({ addresses, recall }: Session, shown: Shown, side: number): boolean {
  const wasOpenedOnce = shown.report.sides[side]?.caveats.some(({ kind }) => kind === 'opened_once');
  return Boolean(
    wasOpenedOnce || addresses.factsOf(recall.subjectOf(shown).addresses[side] ?? '')?.opens_once,
  );
}

const BROWSER_FAILURES: (FailureKind | undefined)[] = ['no_browser', 'browser_forbidden', 'browser_failed'];

/** Our browser could not be used, or the user had their turn in it and the site still keeps it out. */
function needsOwnBrowser(shown: Shown): boolean {
  const { evidence, error, instead, caveats } = shown.report.sides[sideOf(shown)] ?? {};
  const hasSignedIn = caveats?.some(({ kind }) => kind === 'signed_in');
  const refusals = ['sign_in_form', 'bot_check', ...(hasSignedIn ? ['denied'] : [])];
  const isKeptOut = evidence === 'browser' && refusals.includes(instead?.kind ?? '');
  return isKeptOut || [shown.warning?.code, error?.code].some((code) => BROWSER_FAILURES.includes(code));
}

/** The sides that experiments can download again. */
export function testableSides(session: Session): { side: number; name: string; isHealthy: boolean }[] {
  const { shown } = session;
  if (!shown || !session.isRepeatable) return [];
  const { report, explanation } = shown;
  return explanation.sides.flatMap(({ name, error, tone }, side) => {
    const { load, upload, instead } = report.sides[side] ?? {};
    return error || load || upload || instead || opensOnce(session, shown, side)
      ? []
      : [{ side, name, isHealthy: tone === 'good' }];
  });
}

/** "Confirm this" for each side with a finding, by name where there are two. */
export function confirmations(session: Session): Step[] {
  const doubted = testableSides(session).filter(({ isHealthy }) => !isHealthy);
  return doubted.map(({ side, name }) => ({
    id: `confirm-${side}`,
    label: doubted.length > 1 ? t('confirm.side', { name }) : t('confirm'),
    run: () => session.testing.experiment(side, { confirm: true }),
  }));
}

/** Every step that applies, by its id, in the menu's order. */
function possibleSteps(session: Session, shown: Shown): Step[] {
  const { backend, earlier, form, opening, testing, isRepeatable } = session;
  const { report } = shown;
  const side = sideOf(shown);
  const { instead, upload, error } = report.sides[side] ?? {};
  const recipient = recipientOf(session);
  const isPage = report.sides.some(({ evidence }) => evidence === 'browser');
  const isAction = report.sides.some(({ load }) => load?.is_action);
  const mayBrowse = isRepeatable && !upload && !isAction;
  const isKeptOut = isRepeatable && Boolean(instead);
  // Two sites are not compared by files that we chose. An older report that does so can still show its pages.
  const paged = report.sides.find(
    ({ page, source }) => page?.companion && (report.sides.length === 1 || page.url !== source.name),
  );

  const steps: Step[] = [];
  const offer = (applies: unknown, id: string, label: string, run: () => unknown): void =>
    void (applies && steps.push({ id, label, run }));
  const dialog = (name: Parameters<Session['open']>[0]) => () => {
    testing.returnToReport();
    session.open(name);
  };

  const sendLabel = report.helpdesk
    ? t('send-back')
    : t('send-to', { name: recipient?.name ?? t('the-helpdesk') });
  offer(recipient, 'send-back', sendLabel, () => session.open('send-back'));
  offer(true, 'export', `${t('export')}…`, () => session.open('export'));
  offer(true, 'copy-summary', t('copy-summary'), () => copySummary(session));
  offer(!session.isExample, 'note', `${t('add-note')}…`, () => session.open('note'));
  for (const index of earlier ? report.sides.keys() : []) {
    const label =
      index === side
        ? t('compare-before')
        : t('compare-before.side', { name: shown.explanation.sides[index]?.name ?? '' });
    offer(true, `before-${index}`, label, () => opening.compareWithEarlier(index));
  }
  const entryOf = (id: string | null) => session.history.entries?.find((entry) => entry.id === id);
  for (const [index, pair] of (entryOf(shown.id)?.pairs ?? []).entries()) {
    const other = entryOf(pair.tests.find(([id]) => id !== shown.id)?.[0] ?? shown.id);
    const name = other?.ran_by?.name ?? `${dayOf(other?.created ?? '')} ${clockOf(other?.created ?? '')}`;
    offer(true, `pair-${index}`, t('compare-again', { name }), () => opening.compareAgain(pair));
  }
  const isSaid = Boolean(report.is_before_and_after);
  offer(opening.picks.length === 2, 'before-after', t(isSaid ? 'before-after.not' : 'before-after'), () =>
    opening.compare(opening.picks, opening.captures, !isSaid),
  );
  offer(isRepeatable || report.checkup, 'again', t('run-again'), () => testing.runAgain());
  offer(report.checkup, 'choose-sites', t('just-me.choose'), () => session.open('sites'));
  offer(
    mayBrowse && !isPage && (instead || hasCaveat(report, 'only_document')),
    'whole-page',
    t('load-whole-page'),
    () => testing.runAgain('load'),
  );
  offer(
    mayBrowse && (instead || (isPage && !hasCaveat(report, 'signed_in'))),
    'sign-in',
    t('sign-in-first'),
    () => testing.runAgain('sign_in'),
  );
  offer(mayBrowse && isPage, 'record', t('record-action'), () => testing.runAgain('action'));
  offer(isRepeatable && isAction, 'opening', t('test-opening'), () => testing.runAgain('load'));
  offer(
    isRepeatable && !upload && (isPage || instead || error || needsOwnBrowser(shown)),
    'own-browser',
    `${t('own-browser.offer')}…`,
    dialog('own-browser'),
  );
  offer(isKeptOut, 'paste', `${t('paste')}…`, dialog('paste'));
  offer(
    isKeptOut && instead?.kind === 'company_login',
    'negotiate',
    `${t('negotiate')}…`,
    dialog('negotiate'),
  );
  offer(
    isRepeatable && (instead || error),
    'certificate',
    `${t('client-certificate.choose')}…`,
    dialog('certificate'),
  );
  const { step, further_steps, request_url } = shown.explanation.answer;
  const advisesAddress = [step, ...further_steps.flat()].includes('edit_address') && !session.isExample;
  if (request_url && !session.isExample)
    offer(true, 'test-request', t('test-request'), () => testing.testFile(request_url));
  offer((isRepeatable && (instead || error)) || advisesAddress, 'correct', t('correct-address'), () => {
    testing.returnToReport();
    form.keepTicket();
    return upload ? session.open('upload') : focusField(`address-${side}`);
  });
  const onward = instead?.forwards_to;
  if (onward && mayBrowse)
    offer(true, 'follow', t('follow-forward'), () => {
      testing.returnToReport();
      return testing.testInstead(side, onward, form.method.pages);
    });
  offer(isRepeatable && upload, 'change-upload', `${t('upload.change')}…`, dialog('upload'));
  steps.push(...confirmations(session));
  const hasToken = report.sides.some((_, index) => opensOnce(session, shown, index));
  offer(isRepeatable && !upload && !instead && !hasToken, 'watch-this', `${t('watch')}…`, dialog('watch'));
  offer(opening.captures.length === 1, 'add-capture', t('add-capture'), () => opening.chooseFiles(true));
  offer(paged, 'swap', t(paged?.page?.url === paged?.source.name ? 'show-file' : 'show-page'), () =>
    session.revise(() => backend.swapPage()),
  );
  offer(session.isExample, 'own-test', t('own-test'), () => obey(session, 'new_test'));
  return steps;
}

async function copySummary({ backend, messages, settings }: Session): Promise<void> {
  await messages.attempt(async () => {
    const preview = backend.previewExport({ form: 'txt', redact: true, language: settings.language });
    // WebKit allows a write only during the click, so the text is handed over as a promise.
    const text = preview.then(({ text }) => new Blob([text], { type: 'text/plain' }));
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
    messages.notice = t('copy-summary.done');
  });
}

const CERTIFICATE_FAILURES: FailureKind[] = [
  'client_certificate_needed',
  'client_certificate_refused',
  'client_certificate_password',
  'bad_client_certificate',
];

const ADVISED: Record<NextStep, string> = {
  send: 'export',
  test_again: 'again',
  sign_in: 'sign-in',
  edit_address: 'correct',
  load_page: 'whole-page',
  record_action: 'record',
  watch: 'watch-this',
  company_login: 'negotiate',
  follow: 'follow',
  change_upload: 'change-upload',
  test_request: 'test-request',
};

export function stepsOf(
  session: Session,
  shown: Shown,
): { main: Step | undefined; further: Step[]; rest: Step[] } {
  const steps = possibleSteps(session, shown);
  const { answer } = shown.explanation;
  const { instead, error } = shown.report.sides[sideOf(shown)] ?? {};
  const advised = ADVISED[answer.step];
  const preferred = [
    'own-test',
    ...(error && CERTIFICATE_FAILURES.includes(error.code) ? ['certificate'] : []),
    ...(instead?.kind.endsWith('_certificate') ? ['certificate'] : []),
    ...(needsOwnBrowser(shown) ? ['own-browser'] : []),
    // There is nothing to send back until what was meant has been tested.
    ...((instead || error?.code === 'cancelled') && answer.step !== 'send' ? [advised] : []),
    ...(shown.report.helpdesk ? ['send-back'] : []),
    `before-${sideOf(shown)}`,
    ...(answer.step === 'send' ? ['send-back'] : []),
    advised,
    'export',
  ];
  const main = preferred.flatMap((id) => steps.filter((step) => step.id === id))[0];
  const sends = steps.find(({ id }) => id === 'send-back');
  // Where the main button does something else, the answer's own step is a further one too.
  const further = [[answer.step, answer.step_label] as const, ...answer.further_steps].flatMap(
    ([wanted, label]) => {
      const step = (wanted === 'send' && sends) || steps.find(({ id }) => id === ADVISED[wanted]);
      return step && step !== main ? [step === sends ? step : { ...step, label }] : [];
    },
  );
  return {
    further,
    main: main?.id === advised ? { ...main, label: answer.step_label } : main,
    rest: steps.filter((step) => step !== main),
  };
}
