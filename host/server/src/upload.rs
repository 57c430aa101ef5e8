//! Receives an upload. Its body is bounded as it comes and parsed afterwards, since a parser of forms would hold on to
//! any amount of it while looking for a boundary. It waits on disk and outside the queue until it is whole, so one that
//! is slow to arrive holds nothing that anyone else needs.

use crate::refusal::{Refusal, Result};
use crate::site::Site;
use crate::visit::Visit;
use arena_contest::{Error, PersonId};
use arena_http::is_too_slow;
use arena_play::{Blob, Quantity};
use axum::body::{Body, Bytes};
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::response::Response;
use http_body_util::BodyExt;
use std::fs::File;
use std::io::{self, Read, Seek, Write};

/// A refused upload is read to its end, up to this, since a client that is cut off in mid-send never sees the reason.
const MAX_DISCARDED: usize = 64 << 20;
/// For all of the form but its file.
const OVERHEAD: u64 = 4 << 10;

pub async fn upload(visit: Visit, request: Request) -> Result<Response> {
    let (head, mut body) = request.into_parts();
    let (site, most) = (&visit.site, visit.site.settings.upload);
    let receive = async {
        let owner = visit.entrant()?.id;
        Ok::<_, Refusal>((receive(site, owner, &mut body).await?, owner))
    };
    let received = receive.await;
    discard(&mut body).await;
    let (spool, owner) = received?;
    let upload = site.contest.queue_upload(owner)?;
    let form = read_back(spool).map_err(spool_failed)?;
    let (name, file_name, file) = parse(Request::from_parts(head, form.into())).await?;
    if file.len() as u64 > most {
        return Err(too_large(most));
    }
    let (bot, report) = upload.enter(Some(name.trim()).filter(|name| !name.is_empty()), &file_name, file).await?;
    let path = format!("/bots/{}/versions/{}", bot.id, bot.version);
    Ok(visit.done(&path, serde_json::json!({ "bot": bot, "report": report })))
}

async fn next_chunk(body: &mut Body) -> Result<Option<Bytes>> {
    match body.frame().await.transpose() {
        Ok(frame) => Ok(frame.map(|frame| frame.into_data().unwrap_or_default())),
        Err(why) if is_too_slow(&why) => Err(Refusal::too_slow()),
        Err(_) => Err(Refusal::malformed("the upload was cut off", "send it again")),
    }
}

/// Gives a file with the whole body in it, which has no name and goes when it is closed.
async fn receive(site: &Site, owner: PersonId, body: &mut Body) -> Result<File> {
    site.contest.check_can_upload(owner).await?;
    let _place = site.arriving.join(owner).map_err(|_| Error::StillOnTrial)?;
    site.count_upload(owner)?;
    let (mut spool, mut size) = (tempfile::tempfile_in(&site.contest.folder).map_err(spool_failed)?, 0);
    while let Some(chunk) = next_chunk(body).await? {
        size += chunk.len() as u64;
        if size > site.settings.upload.saturating_add(OVERHEAD) {
            return Err(too_large(site.settings.upload));
        }
        site.contest.check_disk()?;
        spool.write_all(&chunk).map_err(spool_failed)?;
    }
    Ok(spool)
}

fn read_back(mut spool: File) -> io::Result<Vec<u8>> {
    let mut form = Vec::new();
    spool.rewind()?;
    spool.read_to_end(&mut form).map(|_| form)
}

fn spool_failed(why: io::Error) -> Refusal {
    if why.kind() == io::ErrorKind::StorageFull {
        Error::DiskFull.into()
    } else {
        Refusal::failure(format!("cannot hold an upload: {why}"))
    }
}

async fn discard(body: &mut Body) {
    let mut discarded = 0;
    while discarded < MAX_DISCARDED
        && let Ok(Some(chunk)) = next_chunk(body).await
    {
        discarded += chunk.len();
    }
}

/// Gives the field `name`, and the name and contents of the field `file`.
async fn parse(request: Request) -> Result<(String, String, Blob)> {
    let help = "send multipart/form-data, with the bot in a field called `file` that has a file name";
    let unreadable = |why: MultipartError| Refusal::malformed(why.body_text(), help);
    let form = Multipart::from_request(request, &()).await;
    let (mut form, mut name, mut file) = (form.map_err(|why| Refusal::malformed(why.body_text(), help))?, None, None);
    while let Some(field) = form.next_field().await.map_err(unreadable)? {
        match (field.name(), field.file_name().map(String::from)) {
            (Some("file"), Some(file_name)) => file = Some((file_name, field.bytes().await.map_err(unreadable)?)),
            (Some("name"), _) => name = Some(field.text().await.map_err(unreadable)?),
            _ => {}
        }
    }
    let (file_name, file) = file.ok_or_else(|| Refusal::malformed("the form has no file", help))?;
    Ok((name.unwrap_or_default(), file_name, Blob::new(&*file)))
}

fn too_large(most: u64) -> Refusal {
    let message = format!("the upload is larger than the limit of {}", Quantity::show_bytes(most));
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message, "build with optimisation, and strip debug information")
}
