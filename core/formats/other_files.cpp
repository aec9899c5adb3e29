#include "formats/other_files.h"

#include <array>

#include "base/errors.h"

namespace pate {

void refuse_other_formats(Reader& reader) {
  using namespace std::string_view_literals;
  const std::string_view start = reader.peek(64).substr(0, 64);
  const auto is = [start](std::initializer_list<std::string_view> magics) {
    return std::ranges::any_of(magics, [start](std::string_view magic) { return start.starts_with(magic); });
  };
  if (is({"PK\3\4"})) {
    refuse("zip_file",
           "this is a zip file, such as an Excel workbook or an npz. Unpack it, or save the table as \"CSV "
           "UTF-8\"");
  }
  if (is({"\xFF\xFE", "\xFE\xFF"}))
    refuse("utf16_file", "line 1 is not UTF-8 text, but UTF-16. Save the file as \"CSV UTF-8\"");
  if (is({"\x89PNG", "\xFF\xD8\xFF"}))
    refuse("picture_file", "this is one picture. Give images together, as an npy or IDX array");
  if (is({"BZh91AY",
          "\xFD"
          "7zXZ",
          "\x28\xB5\x2F\xFD", "7z\xBC\xAF"}))
    refuse("packed_file", "it is compressed, and not with gzip. Unpack it first");

  constexpr std::array<std::array<std::string_view, 2>, 13> kTables{
      {{"PAR1", "Parquet"},
       {"%PDF-", "PDF"},
       {"\xD0\xCF\x11\xE0", "Excel 97"},
       {"SQLite format 3", "SQLite"},
       {"ARROW1", "Feather"},
       {"\x89HDF", "HDF5"},
       {"<stata_dta>", "Stata"},
       {"$FL2", "SPSS"},
       {"RDX", "R data"},
       {"X\n\0\0\0"sv, "R data"},
       {"\0\0\0\0\0\0\0\0\0\0\0\0\xC2\xEA\x81\x60"sv, "SAS"},
       {"\x80\x04\x95", "Python pickle"},
       {"\x80\x05\x95", "Python pickle"}}};
  for (const auto& [magic, name] : kTables) {
    // A header may begin with the same letters, but is followed by text.
    if (start.starts_with(magic) &&
        (magic.size() > 4 || start.find_first_of("\0\x15"sv) != std::string_view::npos))
      refuse("other_table_file",
             "this is a file of {}, which pate does not read. Export the table as \"CSV UTF-8\"", name);
  }
}

}  // namespace pate
