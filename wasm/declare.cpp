// Prints options.d.ts: the type of each job's request, from the table of options.
#include <cstdio>
#include <map>
#include <vector>

#include "wasm/script_names.h"

namespace pate::js {
namespace {

std::string type_of(const Option& option) {
  using enum Option::Type;
  if (option.type == kFlag || option.script_boolean) return "boolean";
  if (option.type == kNumber || option.type == kWhole) return "number";
  if (option.type == kNumbers) return "[number, number]";
  if (option.type == kTexts) return "string[]";
  if (option.type == kFile) return "InputFile";
  if (option.type == kFiles) return "InputFile | InputFile[]";
  if (option.type != kChoice) return "string";
  std::string words = "'";
  for (const char c : option.form) words += c == '|' ? "' | '" : std::string(1, c);
  return words + "'";
}

std::string help_of(const Option& option) {
  std::string help = std::string(option.help) + ".";
  if (option.script_boolean)
    help += " True means " + std::string(option.form.substr(option.form.find('|') + 1)) + ".";
  if (option.type == Option::Type::kNames || option.type == Option::Type::kClasses)
    help += " Put commas between names.";
  if (option.planned) help += " The planner chooses if it is left out or 0.";
  if (option.initial) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%g", *option.initial);
    help += std::string(" The default is ") + digits.data() + ".";
  }
  if (!option.initial_text.empty()) help += " The default is \"" + std::string(option.initial_text) + "\".";
  return help;
}

struct Member {
  std::string type;
  std::string help;
  bool is_required = false;
  std::map<std::string, Member> inner;
};

std::string body_of(const std::map<std::string, Member>& members, const std::string& indent) {
  std::string text = "{\n";
  for (const auto& [name, member] : members) {
    if (!member.help.empty()) text.append(indent).append("  /**").append(member.help).append(" */\n");
    text.append(indent).append("  ").append(name).append(member.is_required ? ": " : "?: ");
    text.append(member.inner.empty() ? member.type : body_of(member.inner, indent + "  ")).append(";\n");
  }
  return text + indent + "}";
}

void declare(const char* name, Jobs job) {
  std::map<std::string, Member> members;
  for (const Option& option : kOptions) {
    if (!option.is_for(job, Host::kScript)) continue;
    const std::string path = path_of(option);
    const std::size_t dot = path.find('.');
    Member& outer = members[path.substr(0, dot)];
    Member& member = dot == std::string::npos ? outer : outer.inner[path.substr(dot + 1)];
    if ((option.required & job) != 0) outer.is_required = member.is_required = true;
    member.type = type_of(option);
    member.help += " " + help_of(option);
  }
  std::printf("\nexport interface %s %s\n", name, body_of(members, "").c_str());
}

}  // namespace
}  // namespace pate::js

int main() {
  using namespace pate;
  std::puts(
      "// Made from core/api/options.h.\n\n"
      "/** CSV, IDX, npy, safetensors or JSON. The name appears in messages only. */\n"
      "export interface InputFile {\n  name: string;\n  bytes: Uint8Array;\n}");
  js::declare("RunRequest", jobs::kRun);
  js::declare("PredictRequest", jobs::kPredict);
  js::declare("AnalyzeRequest", jobs::kAnalyze);
  js::declare("StudyRequest", jobs::kStudy);
  js::declare("LabRequest", jobs::kLab);
  js::declare("InversionRequest", jobs::kInversion);
  js::declare("MembershipRequest", jobs::kMembership);
}
