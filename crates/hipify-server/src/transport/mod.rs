//! Drives tower-lsp's service over standard input and output.
//!
//! tower-lsp's own loop quits at the first malformed message, dies with a handler's panic, reorders
//! notifications, stalls while handlers wait for the client, and outlives `exit`.

mod frames;

use std::io::{self, Write};
use std::panic::AssertUnwindSafe;
use std::process::ExitCode;

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use crate::parent;
use frames::Message;

pub async fn run<S: LanguageServer>(mut service: LspService<S>, socket: ClientSocket) -> ExitCode {
    // Unbounded, so that a client that writes without reading never blocks.
    let (sender, mut incoming) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while frames::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    });
    let (to_client, mut from_client) = socket.split();
    tokio::spawn(to_client.map(|request| send(&request)).collect::<()>());

    let mut was_shut_down = false;
    let mut parent_ended = std::pin::pin!(parent::ended(None));
    loop {
        let message = tokio::select! {
            biased;
            () = &mut parent_ended => None,
            message = incoming.recv() => message,
        };
        let Some(message) = message else { break };
        match message {
            Message::Request(request) if request.method() == "exit" => break,
            Message::Request(request) => {
                if request.method() == "initialize" {
                    parent_ended.set(parent::ended(process_id(&request)));
                }
                was_shut_down |= request.method() == "shutdown";
                dispatch(&mut service, request).await;
            }
            Message::Response(response) => drop(from_client.send(response).await),
            Message::Malformed(id, error) => send(&Response::from_error(id, error)),
        }
    }
    if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn process_id(initialize: &Request) -> Option<u32> {
    initialize.params()?["processId"].as_u64()?.try_into().ok().filter(|id| *id != 0)
}

/// Runs a handler up to its first wait before the next message is taken, so handlers start in order.
async fn dispatch<S: LanguageServer>(service: &mut LspService<S>, request: Request) {
    let id = request.id().cloned();
    if std::future::poll_fn(|context| service.poll_ready(context)).await.is_err() {
        return;
    }
    let mut handling = Box::pin(reply(id, service.call(request)).map(|reply| reply.iter().for_each(send)));
    if (&mut handling).now_or_never().is_none() {
        tokio::spawn(handling);
    }
}

async fn reply<E>(
    id: Option<Id>,
    handler: impl Future<Output = Result<Option<Response>, E>>,
) -> Option<Response> {
    let (response, error) = match AssertUnwindSafe(handler).catch_unwind().await {
        // tower-lsp leaves an unknown `$/` request unanswered.
        Ok(response) => (response.ok().flatten(), Error::method_not_found()),
        Err(_panic) => (None, Error::internal_error()),
    };
    response.or_else(|| Some(Response::from_error(id?, error)))
}

/// Sends at once, and without the tree of JSON values that tower-lsp would build first.
pub fn notify(method: &str, params: impl Serialize) {
    #[derive(Serialize)]
    struct Notification<'a, P> {
        jsonrpc: &'static str,
        method: &'a str,
        params: P,
    }
    send(&Notification { jsonrpc: "2.0", method, params });
}

/// Sends a request and waits for the answer. The caller may be dropped meanwhile, which tower-lsp alone
/// would meet with a panic. The parameters are raw, because lsp-types lacks some that editors know.
pub async fn request<R: lsp_types::request::Request + 'static>(
    client: &tower_lsp::Client,
    params: Value,
) -> anyhow::Result<R::Result>
where
    R::Result: Send,
{
    struct Raw<R>(R);
    impl<R: lsp_types::request::Request> lsp_types::request::Request for Raw<R> {
        type Params = Value;
        type Result = R::Result;
        const METHOD: &'static str = R::METHOD;
    }
    let client = client.clone();
    let answer = tokio::spawn(async move { client.send_request::<Raw<R>>(params).await }).await?;
    answer.map_err(|error| anyhow::anyhow!("the editor refused {}: {}", R::METHOD, error.message))
}

fn send(message: &impl Serialize) {
    let body = serde_json::to_vec(message).expect("messages have only strings as keys");
    let mut output = io::stdout().lock();
    let header = format!("Content-Length: {}\r\n\r\n", body.len());
    // This fails when the client has gone, and then the input ends too.
    output.write_all(&[header.as_bytes(), &body].concat()).and_then(|()| output.flush()).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_handler_is_an_internal_error() {
        let handler = futures::future::lazy(|_| -> Result<_, ()> { panic!("a fault") });
        let response = reply(Some(Id::Number(7)), handler).now_or_never().unwrap();
        assert_eq!(response, Some(Response::from_error(Id::Number(7), Error::internal_error())));
    }
}
