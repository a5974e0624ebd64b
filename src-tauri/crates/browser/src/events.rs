//! Follows a page into its frames and workers, and answers what would otherwise hold it up.

use crate::browser::ITSELF;
use crate::pipe::{Message, text};
use crate::protocol::{Event, Metrics, Seen, TargetInfo};
use crate::recording::Origin;
use crate::{Browser, Look};
use burstscope_model::{Failure, FailureKind};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Instant;
use url::Url;

const OBSERVER: &str = include_str!("observer.js");
const SCREEN: &str = concat!(include_str!("survey.js"), include_str!("screen.js"));
const TIMERS: &str = include_str!("timers.js");
const WORLD: &str = "burstscope";
/// One of our flags adds it, and we call it only from the empty tab. No user's browser has it.
const WITHOUT_BENCHMARKING: &str =
    "if (window !== top || location.href !== 'about:blank') delete window.chrome?.benchmarking";

/// A tab, a frame in another process, or a worker.
pub(crate) struct Target {
    /// For a tab, also that of its top frame.
    id: String,
    kind: String,
}

/// Each new target waits until we listen to it, so that none of its requests is missed.
pub(crate) fn attach_to(kinds: &[&str]) -> Value {
    let filter: Vec<Value> = kinds.iter().map(|kind| json!({"type": kind})).collect();
    json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter})
}

impl Browser {
    pub(crate) fn handle(&mut self, Message { arrived, body }: &Message) -> Result<(), Failure> {
        if let Some((_, asked)) = self.recording.open_look.take_if(|(id, _)| body["id"] == *id) {
            self.note_look(&body["result"]["result"]["value"], asked, *arrived);
        }
        if self.recording.open_metrics.take_if(|id| body["id"] == *id).is_some() {
            self.recording.processor.note(&Metrics::deserialize(&body["result"]).unwrap_or_default());
        }
        self.camera.iter_mut().for_each(|camera| camera.hear(body, *arrived));
        let (session, Ok(event)) = (text(&body["sessionId"]), Event::deserialize(body)) else {
            return Ok(());
        };
        match &event {
            Event::Attached { session_id, target_info } => self.attach(session_id, target_info),
            Event::Detached { session_id } if *session_id == self.tab => {
                return Err(FailureKind::BrowserClosed.about(""));
            }
            Event::Detached { session_id } => drop(self.targets.remove(session_id)),
            Event::Crashed {} if session == self.tab => {
                return Err(FailureKind::BrowserFailed.about("Inspector.targetCrashed"));
            }
            Event::Dialog { r#type } if !self.is_attended => {
                // We agree to nothing in the user's name, except to leave the page.
                let is_leaving = r#type == "beforeunload";
                self.recording.dialogs += u32::from(!is_leaving);
                self.pipe.send(session, "Page.handleJavaScriptDialog", json!({"accept": is_leaving}));
            }
            Event::PopUp {} if !self.is_attended => self.recording.pop_ups += 1,
            Event::Failed(step) => self.was_blocked = step.error_text == "net::ERR_BLOCKED_BY_ADMINISTRATOR",
            // A navigation that a policy blocks is not even told of as a request.
            Event::Navigated { frame } if self.was_blocked && self.has_started && !self.is_attended => {
                let is_top = self.targets.get(&self.tab).is_some_and(|tab| tab.id == frame.id);
                if let Some(url) = Url::parse(&frame.unreachable_url).ok().filter(|_| is_top) {
                    return Err(FailureKind::PageForbidden.about(url.host_str().unwrap_or_default()));
                }
            }
            Event::Download {} => self.recording.downloads += 1,
            Event::Paused(paused) => {
                let (method, answer) = self.interception.release(paused);
                self.pipe.send(session, method, answer);
            }
            Event::LoginWanted(paused) => {
                self.pipe.send(session, "Fetch.continueWithAuth", self.interception.log_in(paused));
            }
            _ => {}
        }
        let target = self.targets.get(session);
        let origin = Origin {
            session,
            top_frame: target.filter(|target| target.kind == "page").map(|tab| tab.id.as_str()),
            is_service_worker: target.is_some_and(|target| target.kind == "service_worker"),
        };
        self.recording.hear(event, origin, *arrived);
        Ok(())
    }

    fn note_look(&mut self, seen: &Value, asked: Instant, answered: Instant) {
        // A look fails when its page is replaced meanwhile.
        self.recording.look =
            Seen::deserialize(seen).ok().map(|Seen { url, is_parsed, asks_secret, asks_anything }| Look {
                asked,
                answered,
                url: url.parse().ok(),
                is_parsed,
                asks_secret,
                asks_anything,
            });
    }

    fn attach(&mut self, session: &str, target: &TargetInfo) {
        let (id, kind) = (target.target_id.as_str(), target.r#type.as_str());
        if kind == "page" && self.tab.is_empty() {
            self.tab = session.into();
        } else if kind == "page" && !self.is_attended {
            // Its opener is held until it runs.
            self.pipe.send(session, "Runtime.runIfWaitingForDebugger", json!({}));
            self.pipe.send(ITSELF, "Target.closeTarget", json!({"targetId": id}));
            return;
        } else if target.url.split(':').next().is_some_and(|scheme| scheme.ends_with("extension")) {
            // What an extension asks for is not the page's.
            self.pipe.send(session, "Runtime.runIfWaitingForDebugger", json!({}));
            return;
        }
        self.targets.insert(session.into(), Target { id: id.into(), kind: kind.into() });
        let mut send = |method, parameters| self.pipe.send(session, method, parameters);
        // The browser need keep no body for us.
        send(
            "Network.enable",
            json!({"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1}),
        );
        if let Some(user_agent) = &self.user_agent {
            send("Network.setUserAgentOverride", user_agent.clone());
        }
        if matches!(kind, "page" | "iframe") {
            for domain in ["Page.enable", "Runtime.enable", "Inspector.enable"] {
                send(domain, json!({}));
            }
            send("Page.addScriptToEvaluateOnNewDocument", json!({"source": WITHOUT_BENCHMARKING}));
            send("Runtime.addBinding", json!({"name": "burstscopeTell", "executionContextName": WORLD}));
            send("Page.addScriptToEvaluateOnNewDocument", json!({"source": OBSERVER, "worldName": WORLD}));
        }
        if kind == "page" {
            send("Performance.enable", json!({}));
            send("Page.addScriptToEvaluateOnNewDocument", json!({"source": SCREEN, "worldName": WORLD}));
            send("Runtime.addBinding", json!({"name": "burstscopeTimer"}));
            send("Page.addScriptToEvaluateOnNewDocument", json!({"source": TIMERS}));
        }
        send("Target.setAutoAttach", attach_to(&["iframe", "worker"]));
        send("Runtime.runIfWaitingForDebugger", json!({}));
    }
}
