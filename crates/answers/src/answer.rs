//! What every answer can do.

use std::path::Path;

use loshu_draw::{Scene, Theme};
use loshu_rules::Error;
use serde::Serialize;

/// How a question came out. The order is that of precedence among the lines of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All that was asked for was found.
    #[default]
    Answered,
    /// The question was whether something holds, and it does not.
    No,
    /// A limit stopped the work, and the answer has what was known by then.
    Stopped,
}

/// The answer to a question. Its serialised form is what `--json` prints.
pub trait Answer: Serialize {
    /// The answer in a sentence or two, on one line.
    fn sentence(&self) -> String;

    /// What goes under the sentence.
    fn scene(&self) -> Scene;

    /// How the question came out.
    fn status(&self) -> Status {
        Status::Answered
    }

    /// The sentence above the scene: all that a person is shown.
    fn page(&self) -> Scene {
        Scene::Column(vec![self.sentence().into(), self.scene()])
    }

    /// What goes under the sentence in a picture, which can show more than text can.
    fn picture(&self) -> Scene {
        self.scene()
    }

    /// The sentence above the picture: what `-o` draws.
    fn poster(&self) -> Scene {
        Scene::Column(vec![self.sentence().into(), self.picture()])
    }

    /// The [page](Answer::page) as the command prints it.
    fn to_text(&self) -> String {
        self.page().text()
    }

    /// Saves the [poster](Answer::poster) as `.svg`, `.png` or `.dot`, by the end of the file's name.
    fn draw(&self, file: impl AsRef<Path>) -> Result<(), Error> {
        self.poster().save(file.as_ref(), Theme::Light)
    }
}
