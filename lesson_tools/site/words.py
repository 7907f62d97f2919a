"""What the scripts of the site's own pages say, by the names that they use."""

from collections.abc import Callable

from lesson_lib.language import in_english, tr, translations

WORDS = {
    # The front page
    "language": tr("English"),
    "continue": tr("Continue"),
    "finished": tr("Finished"),
    "further": tr("Going further"),
    "newGame": tr("New game"),
    "gameName": tr("What is your game called?"),
    "otherLanguage": tr("You have work on this lesson in the other language."),
    "lessons": tr("All lessons"),
    # Python
    "loading": tr("Python is loading. You can start reading."),
    "slow": tr("Python is still loading. If nothing changes, reload the page."),
    "broken": tr("Python could not start."),
    "missing": tr(
        "The file {file} did not load. Check your connection, and reload the page. If that does "
        "not help, tell your teacher. They should upload the whole site folder again, and check "
        "that the server and the school's filter allow this kind of file."
    ),
    "running": tr("Running the lesson…"),
    "ready": tr("Ready"),
    "busy": tr("A cell is still running."),
    "stop": tr("Stop it"),
    "restart": tr("Restart Python"),
    "unfinished": tr("One cell did not finish."),
    "showCell": tr("Show it"),
    "stopped": tr("This cell ran for too long, so it was stopped. Is a loop endless?"),
    "skipped": tr("This cell did not finish last time, so it was not run. Is a loop endless?"),
    # A lesson
    "more": tr("More"),
    "run": tr("Run"),
    "keys": tr("Shift+Enter runs this cell. Esc leaves the box."),
    "addCell": tr("Add a cell"),
    "mark": tr("{exercise} ({state})"),
    "furtherMark": tr("Going further: {exercise} ({state})"),
    "passed": tr("passed"),
    "tried": tr("tried"),
    "notBegun": tr("not begun"),
    "noSuchLesson": tr("This site has no lesson called {name}. Choose one below."),
    "inOtherLanguage": tr("Your work on this lesson is in the other language:"),
    "isCopy": tr("This is a copy. What you change here does not change the lesson itself."),
    "otherTab": tr("You changed the same cell in another tab. That version is kept as a copy:"),
    "newer": tr("This lesson has been corrected since you began it."),
    "update": tr("Update it, and keep my work"),
    "updated": tr("The lesson is up to date. Your earlier copy is kept:"),
    "clashes": tr(
        "You and the lesson both changed these cells. Yours are kept, and the lesson's now say:"
    ),
    "restore": tr("Restore this lesson"),
    "sureRestore": tr(
        "This puts back the lesson's text, and any cell that is missing. Your code stays as it is. "
        "To put one exercise or game back as it began, press Start again beside it."
    ),
    "restoreIt": tr("Restore"),
    "restored": tr("The lesson's text and cells are back. Your earlier copy is kept:"),
    "whole": tr(
        "Nothing was missing, so nothing has changed. To put an exercise or a game back as it "
        "began, press Start again beside it."
    ),
    "startAgain": tr("Start again"),
    "undo": tr("Undo"),
    "deleted": tr("The cell is deleted."),
    # Saved work
    "undownloaded": tr("Saved here, not yet downloaded"),
    "downloaded": tr("Saved and downloaded"),
    "notSaved": tr(
        "This browser cannot keep your work. Press Download my work before you leave the page."
    ),
    "download": tr("Download my work"),
    "downloadIt": tr("Download"),
    "name": tr("Your name"),
    "whyName": tr(
        "Your name goes on the file and in each notebook, so that your teacher knows whose work it "
        "is. This site sends it nowhere."
    ),
    "rename": tr("Change my name"),
    "whose": tr("This is the work of {name}."),
    "otherName": tr("That file holds the work of {theirs}, but the work here is {mine}'s."),
    "startAs": tr("Start as {theirs}"),
    "join": tr("Add it to {mine}'s work"),
    "keep": tr("Save"),
    "nothing": tr("You have not changed anything yet, so there is nothing to download."),
    "file": tr("Your file is ready:"),
    "load": tr("Load my work"),
    "loaded": tr("Loaded:"),
    "same": tr("Everything in that file is already here."),
    "beside": tr("These differ, so the other version is kept as a copy:"),
    "differs": tr("You already have a different file of this name:"),
    "replace": tr("Replace {name} with the new one"),
    "replaced": tr("{name} is replaced. The old one is kept as {copy}."),
    "damaged": tr("These are damaged, and were left out:"),
    "notZip": tr("That is not a file from Download my work, or it is damaged. Nothing changed."),
    "tooLarge": tr("That file holds too much to load. Nothing changed."),
    "files": tr("My files"),
    "noFiles": tr("Nothing is saved yet. Your edited lessons, maps and GIFs will be here."),
    "copy": tr("Copy"),
    "backup": tr("Copy from before an update or a restore"),
    "open": tr("Open"),
    "delete": tr("Delete"),
    "sureDelete": tr("Delete your {name} from this browser? You cannot undo this."),
    "someoneElse": tr("Start as someone else"),
    "downloadFirst": tr("Some work in this browser has not been downloaded. Download it first."),
    "sureClear": tr(
        "This clears all the work and the name from this browser. Check first that you have the "
        "downloaded file. Load my work brings the work back from it."
    ),
    "clear": tr("Clear the work"),
    "wait": tr("One moment…"),
    "failed": tr("That did not work:"),
    "cancel": tr("Cancel"),
    "close": tr("Close"),
    # A shared game
    "title": tr("A shared game"),
    "course": tr("Make your own"),
    "playGame": tr("Play"),
    "pause": tr("Pause"),
    "code": tr("Code"),
    "fullScreen": tr("Full screen"),
    "mute": tr("Mute"),
    "loadingGame": tr("Loading the game…"),
    "about": tr(
        "This game comes from whoever made the link, and not from the course. It cannot reach your "
        "saved work or the internet."
    ),
    "badLink": tr("This link is damaged, or was cut short. Ask for the whole link again."),
    "noPython": tr("Python could not be loaded. Check your connection, and start again."),
    "tooOld": tr("This browser is too old to play the game."),
    "error": tr("The game stopped with an error."),
    "endless": tr("The game stopped answering, so it was ended. Is a loop endless?"),
    "refused": tr("The game sent something other than drawing, sounds and text, so it was ended."),
}


def translator(code: str) -> Callable[[str], str]:
    """`tr` for one language, whichever the command itself speaks."""
    return lambda text: translations(code).get(in_english(text), in_english(text))
