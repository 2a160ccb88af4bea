// CodeMirror, set up for a few lines of Python. It is fetched when an exercise nears the screen.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// Returns a function that replaces the text, which Undo can take back.
export function makeEditor({ parent, text, label, onEdit, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const keys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run }));
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      history(),
      bracketMatching(),
      pythonLanguage,
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      keymap.of([...keys, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(`${update.state.doc}`)),
    ],
  });
  return (insert) => {
    const { doc } = view.state;
    if (insert !== `${doc}`) view.dispatch({ changes: { from: 0, to: doc.length, insert } });
  };
}
