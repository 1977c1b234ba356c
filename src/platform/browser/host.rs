//! The JavaScript of `web/page`, which documents each function.

use js_sys::{Map, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./copies.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyNames)]
    pub fn copy_names() -> Vec<String>;
    #[wasm_bindgen(js_name = freeName)]
    pub fn free_name(name: &str) -> String;
    #[wasm_bindgen(js_name = readCopy)]
    pub fn read_copy(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = pictureOfCopy)]
    pub fn picture_of_copy(name: &str, picture: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = keepCopy)]
    pub fn keep_copy(name: &str, bytes: Vec<u8>, pictures: Map);
    #[wasm_bindgen(js_name = forgetCopy)]
    pub fn forget_copy(name: &str);
    #[wasm_bindgen(js_name = forgetLoosePictures)]
    pub fn forget_loose_pictures(drafts: Vec<String>);
    #[wasm_bindgen(js_name = openPictures)]
    pub fn open_pictures(draft: Option<String>, name: Option<String>, wanted: Vec<String>);
    #[wasm_bindgen(js_name = readPicture)]
    pub fn read_picture(picture: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(picture: &str, bytes: Vec<u8>);
    #[wasm_bindgen(js_name = isAsOpened)]
    pub fn is_as_opened(name: &str) -> bool;
    #[wasm_bindgen(js_name = markAsOpened)]
    pub fn mark_as_opened(name: &str);
}

#[wasm_bindgen(raw_module = "./drafts.js")]
extern "C" {
    #[wasm_bindgen(js_name = draftPaths)]
    pub fn draft_paths() -> Vec<String>;
    #[wasm_bindgen(js_name = readDraft)]
    pub fn read_draft(path: &str) -> Option<String>;
    #[wasm_bindgen(catch, js_name = writeDraft)]
    pub fn write_draft(path: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = removeDraft)]
    pub fn remove_draft(path: &str);
    pub fn lock(path: &str) -> bool;
    pub fn unlock(path: &str);
    #[wasm_bindgen(js_name = draftOfThisTab)]
    pub fn draft_of_this_tab() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = isWorker)]
    pub fn is_worker() -> bool;
    #[wasm_bindgen(js_name = runInWorker)]
    pub fn run_in_worker(name: &str, task: Vec<u8>, on_report: &JsValue, is_cancelled: &JsValue) -> Promise;
    pub fn serve(run: JsValue);
    pub fn report(progress: Vec<u8>);
    pub fn pause() -> Promise;
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> JsValue;
    pub fn started(on_fragment: JsValue, on_files: JsValue, on_problem: JsValue, on_copies_changed: JsValue);
    pub fn fail(cause: &str);
    pub fn address() -> String;
    pub fn show(title: &str, fragment: &str);
    #[wasm_bindgen(js_name = warnBeforeLeaving)]
    pub fn warn_before_leaving(on: bool);
    pub fn pick(accept: &str, several: bool);
    pub fn download(name: &str, bytes: &[u8]);
    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = fetchWasm)]
    pub fn fetch_wasm(name: &str) -> Promise;
    #[wasm_bindgen(js_name = wantsControls)]
    pub fn wants_controls() -> bool;
    #[wasm_bindgen(js_name = listControls)]
    pub fn list_controls(json: &str);
}

pub fn bytes_of(array: &JsValue) -> Vec<u8> {
    Uint8Array::new(array).to_vec()
}

/// The message of what JavaScript threw.
pub fn message_of(thrown: &JsValue) -> String {
    let error = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    error.or_else(|| thrown.as_string()).unwrap_or_else(|| "the browser gave no reason".to_owned())
}
