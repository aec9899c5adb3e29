#include "data/person_hints.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/cells.h"

namespace pate {
namespace {

constexpr std::string_view kPeople =
    " patient person subject participant respondent user customer client member student employee donor"
    " individual child pupil applicant worker resident pat pt subj cust emp ";
constexpr std::string_view kOwnIds = " id pid uid uuid guid mrn ssn nhs email usubjid subjid eid pseudonym ";
constexpr std::string_view kIdWords = " id ids no nr nbr num number code key identifier uuid ref ";

bool is_among(const std::string& word, std::string_view list) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

// patient_id, PatientID and "Patient id" alike.
std::vector<std::string> words_of(std::string_view name) {
  std::string spaced;
  for (unsigned char last = 0; const unsigned char c : name) {
    if (std::isupper(c) != 0 && std::islower(last) != 0) spaced += ' ';
    spaced += std::isalnum(c) != 0 ? static_cast<char>(c) : ' ';
    last = c;
  }
  std::vector<std::string> words = split(fold(spaced), ' ');
  if (std::string& last = words.back();
      last.ends_with("id") && is_among(last.substr(0, last.size() - 2), kPeople)) {
    last.resize(last.size() - 2);
    words.emplace_back("id");
  }
  return words;
}

// "P" for P0042 and "@" for an e-mail address. Nothing for a cell that does not look like an id.
std::optional<std::string_view> shape_of(std::string_view cell) {
  constexpr std::size_t kHashLength = 32;
  if (cell.find('@') != std::string_view::npos) return "@";
  const auto is_hexadecimal = [](unsigned char c) { return std::isxdigit(c) != 0 || c == '-'; };
  if (cell.size() >= kHashLength && std::ranges::all_of(cell, is_hexadecimal)) return "#";
  const auto digits = std::ranges::find_if(cell, [](char c) { return c >= '0' && c <= '9'; });
  const auto is_serial = [](char c) { return (c >= '0' && c <= '9') || c == '-'; };
  if (digits == cell.end() || cell.front() < 'A' || !std::all_of(digits, cell.end(), is_serial))
    return std::nullopt;
  return cell.substr(0, digits - cell.begin());
}

}  // namespace

bool names_a_person(std::string_view column) {
  const std::vector<std::string> words = words_of(column);
  if (words.size() == 1) return is_among(words[0], kPeople) || is_among(words[0], kOwnIds);
  const auto is_person = [](const std::string& word) {
    return is_among(word, kPeople) || (word != "id" && is_among(word, kOwnIds));
  };
  return (is_among(words.back(), kIdWords) && is_person(words[words.size() - 2])) ||
         (words[0] == "id" && is_person(words[1]));
}

void PersonHints::choose_candidates(const CsvReader& csv) {
  constexpr Evidence kNamedForPeople{0, 5, 1e9};
  constexpr Evidence kCouldBeCoincidence{0.1, 30, 100};  // two people may share a name, or a ward's id
  for (int column = 0; column < std::ssize(csv.names()); ++column) {
    const std::string& name = csv.names()[column];
    const std::vector<std::string> words = words_of(name);
    const bool is_name =
        words.back() == "name" && (words.size() == 1 || words[0] == "full" || is_among(words[0], kPeople));
    if (names_a_person(name)) {
      candidates_.push_back({column, name, kNamedForPeople, {}});
    } else if (is_name || words.back() == "id") {
      candidates_.push_back({column, name, kCouldBeCoincidence, {}});
    } else if (const auto shape = shape_of(csv.cells()[column])) {
      candidates_.push_back({column, name, kCouldBeCoincidence, std::string(*shape)});
    }
  }
}

void PersonHints::add(const CsvReader& csv) {
  constexpr std::int64_t kRowsOfShapeSeen = 1000;
  if (rows_++ == 0) choose_candidates(csv);
  for (Candidate& candidate : candidates_) {
    const std::string_view cell = csv.cells()[candidate.column];
    if (candidate.shape && rows_ <= kRowsOfShapeSeen && shape_of(cell) != *candidate.shape &&
        !is_missing(cell))
      ++candidate.misfits;
    if (const std::uint64_t key = fingerprint(cell);
        key <= candidate.values.threshold() && !is_missing(cell)) {
      if (std::int64_t* rows = candidate.values.add(key)) ++*rows;
    }
  }
  if (rows_ == kRowsOfShapeSeen)
    std::erase_if(candidates_, [&](const Candidate& candidate) { return candidate.misfits * 10 > rows_; });
}

void PersonHints::refuse_repeated_people(bool could_group) const {
  for (const Candidate& candidate : candidates_) {
    const std::size_t values = candidate.values.entries().size();
    double rows = 0;
    for (const auto& [key, count] : candidate.values.entries()) rows += static_cast<double>(count);
    const double rows_each = rows / static_cast<double>(values);
    const Evidence& needed = candidate.needed;
    if (values < needed.least_values || candidate.misfits * 10 > rows_ || rows_each > needed.most_rows_each ||
        1 - 1 / rows_each <= needed.least_repeats) {
      continue;
    }
    refuse("repeated_person",
           "the column {:q} looks like a person's id, and its values repeat, in about {:.3} rows each. A "
           "person with several rows would get far less privacy than is stated. {} or, if each row really "
           "stands alone, say {@per_record}",
           candidate.name, rows_each,
           could_group ? say("give_group_by", "Protect whole people by giving that column as {@group_by}")
                       : say("keep_one_row", "Keep one row for each person"));
  }
}

}  // namespace pate
