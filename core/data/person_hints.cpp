#include "data/person_hints.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "formats/cells.h"

namespace pate {
namespace {

constexpr std::string_view kPeople =
    " patient person subject participant respondent user customer client member student employee donor"
    " individual child pupil applicant worker resident pat pt subj cust emp ";
constexpr std::string_view kOwnIds =
    " id pid uid uuid guid mrn ssn nhs email usubjid subjid eid pseudonym seqn pidp ";
constexpr std::string_view kAlsoCounts = " pt child member resident worker student employee user individual ";
constexpr std::string_view kRecordWords = " study case record resp ";
constexpr std::string_view kIdWords = " id ids no nr nbr num number code key identifier uuid ref ";

bool is_among(const std::string& word, std::string_view list) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

// patient_id, PatientID, patientid and "Patient id" alike.
std::vector<std::string> words_of(std::string_view name) {
  std::string spaced;
  for (unsigned char last = 0; const unsigned char c : name) {
    if (std::isupper(c) != 0 && std::islower(last) != 0) spaced += ' ';
    spaced += std::isalnum(c) != 0 ? static_cast<char>(c) : ' ';
    last = c;
  }
  std::vector<std::string> words = split(fold(spaced), ' ');
  const std::string last = words.back();
  for (std::size_t cut = 2; cut + 1 < last.size() && last.size() < 24; ++cut) {
    const std::string stem = last.substr(0, cut);
    if (!is_among(last.substr(cut), kIdWords) || !(is_among(stem, kPeople) || is_among(stem, kRecordWords)))
      continue;
    words.back() = stem;
    words.push_back(last.substr(cut));
    break;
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

bool is_fraction(std::string_view cell) {
  const auto number = read_number(cell);
  const double value = number ? number->first.value_or(number->second.value_or(0)) : 0;
  return value != std::floor(value);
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
  constexpr Evidence kCouldBeCount{0, 20, 1e9};
  constexpr Evidence kCouldBeCoincidence{0.1, 30, 100};  // two people may share a name, or a ward's id
  for (int column = 0; column < std::ssize(csv.names()); ++column) {
    const std::string& name = csv.names()[column];
    const std::vector<std::string> words = words_of(name);
    const bool is_name =
        words.back() == "name" && (words.size() == 1 || words[0] == "full" || is_among(words[0], kPeople));
    if (!group_by_.empty() && csv.folded_names()[column] == group_by_) {
      group_column_ = column;
    } else if (names_a_person(name) && (group_by_.empty() || fold(name) != "id")) {
      candidates_.push_back(
          {column, name, is_among(fold(name), kAlsoCounts) ? kCouldBeCount : kNamedForPeople, {}});
    } else if (!group_by_.empty()) {
      continue;
    } else if (is_name || words.back() == "id" ||
               (words.size() == 2 && is_among(words[0], kRecordWords) && is_among(words[1], kIdWords))) {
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
    if (rows_ <= kRowsOfShapeSeen && !is_missing(cell) &&
        (candidate.shape ? shape_of(cell) != *candidate.shape : is_fraction(cell)))
      ++candidate.misfits;
    const std::uint64_t key = quick_hash(cell);
    Seen* seen =
        key <= candidate.values.threshold() && !is_missing(cell) ? candidate.values.add(key) : nullptr;
    if (seen == nullptr) continue;
    const std::uint64_t group = group_column_ < 0 ? rows_ : fingerprint(csv.cells()[group_column_]);
    if (seen->units == 0) seen->group = group;
    if (seen->units == 0 || group != seen->group) ++seen->units;
  }
  if (rows_ == kRowsOfShapeSeen)
    std::erase_if(candidates_, [&](const Candidate& candidate) { return candidate.misfits * 10 > rows_; });
}

void PersonHints::refuse_repeated_people(bool could_group) const {
  if (!group_by_.empty() && group_column_ < 0) return;  // a file of labels
  for (const Candidate& candidate : candidates_) {
    const std::size_t values = candidate.values.entries().size();
    double rows = 0;
    for (const auto& [key, seen] : candidate.values.entries()) rows += static_cast<double>(seen.units);
    const double rows_each = rows / static_cast<double>(values);
    const Evidence& needed = candidate.needed;
    if (values < needed.least_values || candidate.misfits * 10 > rows_ || rows_each > needed.most_rows_each ||
        1 - 1 / rows_each <= needed.least_repeats) {
      continue;
    }
    if (!group_by_.empty()) {
      refuse("person_in_groups",
             "the column {:q} looks like a person's id, and the same id stands under several values of {:q}, "
             "so that person would get far less privacy than is stated. Give it as {@group_by} or, if it "
             "names people who need no protection, say {@allow=overlap}",
             candidate.name, group_by_);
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
