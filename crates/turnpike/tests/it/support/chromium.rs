//! Headless Chromium, through chromedriver. Elements are named by CSS selectors, and every step
//! waits for its own.

use std::{
    env,
    path::Path,
    process::Command,
    sync::atomic::{AtomicU32, Ordering},
    time::Duration,
};

use fantoccini::{
    Client, ClientBuilder, Locator,
    actions::{
        ActionSequence, InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction, TouchActions,
    },
    elements::Element,
};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Helper, eventually, free_port, http};

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--window-size=1400,900",
];

/// Dropping it closes all of its browsers.
pub struct Chromium {
    driver_url: String,
    _driver: Helper,
    _profiles: TempDir,
}

/// One person's browser, with cookies of its own.
pub struct Browser(pub Client);

impl Chromium {
    pub async fn start() -> Self {
        let (port, profiles) = (free_port(), TempDir::new_in("/tmp").unwrap());
        let driver = Helper::spawn(
            Command::new("chromedriver")
                .arg(format!("--port={port}"))
                .env("TMPDIR", profiles.path()),
        );
        let (driver_url, client) = (format!("http://127.0.0.1:{port}"), http());
        eventually("chromedriver to start", async || {
            client.get(format!("{driver_url}/status")).send().await.ok()
        })
        .await;
        Self { driver_url, _driver: driver, _profiles: profiles }
    }

    /// Makes each of a browser's requests take so many milliseconds longer.
    pub async fn slow_down(&self, browser: &Browser, latency: u32) {
        self.set_line(browser, json!({"latency": latency, "throughput": 10_000_000})).await;
    }

    /// Until it is slowed down again.
    pub async fn cut_off(&self, browser: &Browser) {
        self.set_line(browser, json!({"offline": true, "latency": 0, "throughput": 0})).await;
    }

    async fn set_line(&self, browser: &Browser, line: Value) {
        self.tell(browser, "chromium/network_conditions", json!({"network_conditions": line}))
            .await;
    }

    /// Gives a browser a phone's screen, 390 pixels wide, with touch and the dark theme.
    pub async fn make_a_phone_of(&self, browser: &Browser) {
        let screen = json!({"width": 390, "height": 760, "deviceScaleFactor": 1, "mobile": true});
        let dark = json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]});
        for (command, params) in [
            ("setDeviceMetricsOverride", screen),
            ("setTouchEmulationEnabled", json!({"enabled": true})),
            ("setEmulatedMedia", dark),
        ] {
            self.tell(
                browser,
                "goog/cdp/execute",
                json!({"cmd": format!("Emulation.{command}"), "params": params}),
            )
            .await;
        }
        browser.reload().await;
    }

    async fn tell(&self, browser: &Browser, command: &str, body: Value) {
        let session = browser.0.session_id().await.unwrap().unwrap();
        let url = format!("{}/session/{session}/{command}", self.driver_url);
        http().post(url).json(&body).send().await.unwrap().error_for_status().unwrap();
    }

    /// A new browser that has opened a sign-in link and pressed its button.
    pub async fn sign_in(&self, link: &str) -> Browser {
        let browser = self.open(link).await;
        browser.follow("main button").await;
        browser
    }

    pub async fn open(&self, url: &str) -> Browser {
        // Chromium's sandbox won't start for root, and everybody else keeps its protection.
        let flags = Vec::from_iter(
            FLAGS.into_iter().chain(nix::unistd::geteuid().is_root().then_some("--no-sandbox")),
        );
        let mut options = json!({"args": flags});
        let path = env::var_os("PATH").unwrap();
        if let Some(binary) =
            env::split_paths(&path).map(|folder| folder.join("chromium")).find(|file| file.exists())
        {
            options["binary"] = json!(binary);
        }
        let capabilities = [("goog:chromeOptions".to_owned(), options)].into_iter().collect();
        let client = ClientBuilder::new(HttpConnector::new())
            .capabilities(capabilities)
            .connect(&self.driver_url)
            .await;
        let browser = Browser(client.unwrap());
        browser.0.goto(url).await.unwrap();
        browser
    }
}

impl Browser {
    pub async fn find(&self, selector: &str) -> Element {
        match super::patiently(async || self.0.find(Locator::Css(selector)).await.ok()).await {
            Some(element) => element,
            None => {
                let page = self.script("return document.body.innerText").await;
                panic!("gave up waiting for {selector} in {page}")
            }
        }
    }

    pub async fn click(&self, selector: &str) {
        self.find(selector).await.click().await.expect(selector);
    }

    /// Presses the mouse on the middle of a shape, so that whatever is drawn over it there takes
    /// the press.
    pub async fn point_at(&self, selector: &str) {
        self.press(MouseActions::new("mouse".to_owned()), selector, 1).await;
    }

    pub async fn point_twice_at(&self, selector: &str) {
        self.press(MouseActions::new("mouse".to_owned()), selector, 2).await;
    }

    /// The same with a finger.
    pub async fn tap(&self, selector: &str) {
        self.press(TouchActions::new("finger".to_owned()), selector, 1).await;
    }

    async fn press(
        &self,
        pointer: impl InputSource<Action = PointerAction>,
        selector: &str,
        times: usize,
    ) {
        let element = self.find(selector).await;
        let reveal = "arguments[0] instanceof SVGElement && arguments[0].closest('.map')
            || arguments[0].scrollIntoView({block: 'center'})";
        self.0.execute(reveal, vec![json!(element)]).await.unwrap();
        let mut pointer =
            pointer.then(PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 });
        for _ in 0..times {
            pointer = (pointer.then(PointerAction::Down { button: MOUSE_BUTTON_LEFT }))
                .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT })
                .pause(Duration::from_millis(150));
        }
        self.0.perform_actions(Into::<ActionSequence>::into(pointer)).await.unwrap();
    }

    /// Presses the mouse on the first shape, and lets go on the last. It passes so many pixels to the
    /// right of the middle of each.
    pub async fn drag(&self, selectors: &[&str], aside: f64) {
        let mut mouse = MouseActions::new("mouse".to_owned());
        for (index, selector) in selectors.iter().enumerate() {
            let element = self.find(selector).await;
            mouse = mouse.then(PointerAction::MoveToElement {
                element,
                duration: None,
                x: aside,
                y: 0.0,
            });
            if index == 0 {
                mouse = mouse.then(PointerAction::Down { button: MOUSE_BUTTON_LEFT });
            }
        }
        self.0
            .perform_actions(mouse.then(PointerAction::Up { button: MOUSE_BUTTON_LEFT }))
            .await
            .unwrap();
    }

    /// Types wherever the focus is.
    pub async fn keys(&self, keys: &str) {
        self.0.active_element().await.unwrap().send_keys(keys).await.unwrap();
    }

    pub async fn script(&self, script: &str) -> Value {
        self.0.execute(script, vec![]).await.unwrap()
    }

    /// Clicks a link or a form's button, and waits until the next page has loaded.
    pub async fn follow(&self, selector: &str) {
        self.0.execute("window.left = true", vec![]).await.unwrap();
        self.click(selector).await;
        self.arrive_after(selector).await;
    }

    async fn arrive_after(&self, selector: &str) {
        let has_arrived = "return !window.left && document.readyState === 'complete'";
        let what = format!("the page after {selector}");
        eventually(&what, async || {
            self.0.execute(has_arrived, vec![]).await.ok().filter(|answer| *answer == true)
        })
        .await;
    }

    /// Clicks twice, the second time while the first is still on its way, and waits for the next
    /// page.
    pub async fn double_click(&self, selector: &str) {
        let twice = "window.left = true; const button = arguments[0]; button.click();
            setTimeout(() => button.click(), 100)";
        self.0.execute(twice, vec![json!(self.find(selector).await)]).await.unwrap();
        self.arrive_after(selector).await;
    }

    /// Replaces a field's text, key by key.
    pub async fn fill(&self, selector: &str, text: &str) {
        let field = self.find(selector).await;
        field.clear().await.unwrap();
        field.send_keys(text).await.unwrap();
    }

    pub async fn value(&self, selector: &str) -> String {
        self.find(selector).await.prop("value").await.unwrap().unwrap()
    }

    /// For somebody to look at, if `TURNPIKE_SCREENSHOTS` names a folder.
    pub async fn photograph(&self, name: &str) {
        if let Some(folder) = env::var_os("TURNPIKE_SCREENSHOTS") {
            std::fs::write(
                Path::new(&folder).join(format!("{name}.png")),
                self.0.screenshot().await.unwrap(),
            )
            .unwrap();
        }
    }

    /// Fails if axe-core finds anything serious on the page.
    pub async fn audit(&self) {
        static AUDITS: AtomicU32 = AtomicU32::new(0);
        self.photograph(&AUDITS.fetch_add(1, Ordering::Relaxed).to_string()).await;
        let axe = std::fs::read_to_string(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../node_modules/axe-core/axe.min.js"
        ));
        self.0.execute(&axe.expect("this test needs `npm ci`"), vec![]).await.unwrap();
        let serious = "return axe.run({preload: false}).then(({violations}) => violations
            .filter(({impact}) => ['serious', 'critical'].includes(impact)).map(({id, nodes}) => id + nodes[0].html))";
        assert_eq!(
            self.0.execute(serious, vec![]).await.unwrap(),
            json!([]),
            "at {}",
            self.0.current_url().await.unwrap()
        );
    }

    pub async fn reload(&self) {
        self.0.refresh().await.unwrap();
    }

    /// Waits until the element shows these words.
    pub async fn sees(&self, selector: &str, words: &str) {
        eventually(&format!("`{words}` in {selector}"), async || {
            self.0
                .find(Locator::Css(selector))
                .await
                .ok()?
                .text()
                .await
                .ok()
                .filter(|text| text.contains(words))
        })
        .await;
    }
}
