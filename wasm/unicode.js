/* global addToLibrary, stringToNewUTF8, UTF8ToString */
addToLibrary({
  pate_lower_case_composed__deps: ['$stringToNewUTF8', '$UTF8ToString'],
  pate_lower_case_composed__sig: 'ppp',
  // One letter for one letter, whatever stands beside it, as utf8proc does.
  pate_lower_case_composed: (text, size) => {
    const letters = Array.from(UTF8ToString(text, size), (letter) => Array.from(letter.toLowerCase())[0]);
    return stringToNewUTF8(letters.join('').normalize('NFC'));
  },
});
