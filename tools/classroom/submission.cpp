#include "classroom/submission.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace scopelings {
namespace {

constexpr std::size_t largest_source = 1 << 20;
constexpr std::size_t largest_zip = 1 << 30;
constexpr int deepest_zip = 3;
// Room for a whole checkout with its build folder.
constexpr Budget student_budget{.entries = 20'000, .megabytes = 4096};

std::string lower_leaf(const std::string& name) {
  return lowercase(name.substr(name.rfind('/') + 1));
}

// Canvas saves a resubmitted start.cpp as start-1.cpp, and a browser as "start (1).cpp".
std::string without_copy_number(const std::string& leaf) {
  const std::size_t dot = leaf.rfind('.');
  if (dot == std::string::npos) return leaf;
  return leaf.substr(0, leaf.find_last_not_of("0123456789-() ", dot - 1) + 1) + leaf.substr(dot);
}

bool is_clutter(const std::string& name) {
  const std::string path = '/' + lowercase(name) + '/';
  return contains(path, "/__macosx/") || contains(path, "/._") || contains(path, "/.git/") ||
         contains(path, "/cmakefiles/") || contains(path, "/cache/staged/");
}

// The start of `name`, if it lies in exercises/STEP/ or tests/STEP/starter/ of a copy of the kit.
std::optional<std::string> kit_root_of(const Kit& kit, const std::string& name) {
  const std::string path = '/' + lowercase(name);
  for (const Step* step : kit.all()) {
    for (const std::string& mark :
         {"/exercises/" + step->id + '/', "/tests/" + step->id + "/starter/"}) {
      if (const std::size_t at = path.find(mark); at != std::string::npos)
        return path.substr(0, at);
    }
  }
  return std::nullopt;
}

// A checkout has the same file names in solutions/, tests/ and build/. Those are not answers.
void drop_kit_copies(const Kit& kit, Entries& entries) {
  Strings roots;
  for (const Entry& entry : entries) {
    const std::optional<std::string> root = kit_root_of(kit, entry.name);
    if (root && !contains(roots, *root)) roots.push_back(*root);
  }
  std::erase_if(entries, [&](const Entry& entry) {
    const std::string path = '/' + lowercase(entry.name);
    for (const std::string& root : roots) {
      for (const char* part :
           {"/solutions/", "/tests/", "/build/", "/build-", "/cmake-build-", "/."}) {
        if (path.starts_with(root + part)) return true;
      }
    }
    // In exercises/, this is what `cp -r solutions/* exercises/` leaves behind.
    return kit_root_of(kit, entry.name) &&
           (contains(path, "/alternative/") || contains(path, "/stand_in/"));
  });
}

class Collector {
 public:
  explicit Collector(const Kit& kit) : kit_(kit), allowance_(allowance_for(kit)) {}

  // Every candidate for a learner's file, looking inside folders and zips.
  Entries candidates(const Entries& given, int depth = 0) {
    Entries entries;
    for (const Entry& entry : given) list(entry, entries);
    drop_kit_copies(kit_, entries);
    Entries found;
    for (const Entry& entry : entries) {
      if (!lower_leaf(entry.name).ends_with(".zip")) {
        found.push_back(entry);
        continue;
      }
      try {
        for (const Entry& inner : candidates(open(entry, depth), depth + 1)) found.push_back(inner);
      } catch (const Error& error) {
        throw Error("{}: {}", entry.name, error.what());
      }
    }
    return found;
  }

  // Something that may have held the answers, but was not opened.
  const std::string& passed_over() const { return passed_over_; }

 private:
  void list(Entry entry, Entries& into) {
    if (is_clutter(entry.name)) return;
    const fs::file_status status = fs::symlink_status(entry.file);
    const std::size_t allowed = allowance_(entry.name);
    if (fs::is_directory(status)) {
      for (const fs::path& inner : entries_of(entry.file)) {
        if (++budget_.entries_used > budget_.entries) {
          throw Error("it holds too many files: the limit is {}", budget_.entries);
        }
        list({entry.name + '/' + inner.filename().string(), inner}, into);
      }
      return;
    }
    if (fs::exists(status) && !fs::is_regular_file(status)) entry.refusal = link_refusal;
    if (fs::is_regular_file(status) && fs::file_size(entry.file) > allowed) {
      entry.refusal = size_refusal(allowed);
    }
    if (allowed > 0 && (!entry.file.empty() || !entry.refusal.empty())) {
      into.push_back(entry);
    } else if (fs::is_symlink(status)) {
      passed_over_ = fmt::format("{} {}", entry.name, link_refusal);
    } else if (is_archive(entry.name)) {
      passed_over_ = fmt::format("{} is an archive, but not a zip", entry.name);
    }
  }

  Entries open(const Entry& zip, int depth) {
    if (!zip.refusal.empty()) throw Error("it {}", zip.refusal);
    if (depth == deepest_zip) throw Error("zips are nested more than {} deep", deepest_zip);
    Entries inside =
        unzip(zip.file, unpacked_.path() / std::to_string(++zips_), allowance_, budget_);
    for (Entry& entry : inside) entry.name = zip.name + '/' + entry.name;
    return inside;
  }

  const Kit& kit_;
  Allowance allowance_;
  Budget budget_ = student_budget;
  TemporaryFolder unpacked_{fs::temp_directory_path()};
  int zips_ = 0;
  std::string passed_over_;
};

SubmittedFile choose(const std::string& file, Entries candidates, const std::string& passed_over) {
  std::erase_if(candidates,
                [&](const Entry& e) { return without_copy_number(lower_leaf(e.name)) != file; });
  if (candidates.empty()) return {{}, printable(passed_over)};
  SubmittedFile chosen;
  for (const Entry& entry : candidates) {
    if (!entry.refusal.empty()) return {{}, printable(entry.name + ' ' + entry.refusal)};
    std::string content = read_text(entry.file);
    if (chosen.content && trim(*chosen.content) != trim(content)) {
      return {{},
              printable(fmt::format("two different candidates for {}: {} and {}", file,
                                    candidates.front().name, entry.name))};
    }
    chosen.content = std::move(content);
  }
  return chosen;
}

}  // namespace

bool is_archive(const std::string& name) {
  const Strings endings = words_of(".zip .7z .rar .tar .gz .tgz .xz .bz2 .egg .alz");
  return contains(endings, fs::path(lower_leaf(name)).extension().string());
}

Allowance allowance_for(const Kit& kit) {
  Strings files;
  for (const Step* step : kit.all()) files.insert(files.end(), {step->file, step->test_file()});
  return [files](const std::string& name) -> std::size_t {
    const std::string leaf = lower_leaf(name);
    if (leaf.ends_with(".zip")) return largest_zip;
    return contains(files, without_copy_number(leaf)) ? largest_source : 0;
  };
}

std::map<std::string, SubmittedFile> collect(const Kit& kit, const Submission& submission) {
  const auto is_zip = [](const Entry& entry) { return lower_leaf(entry.name).ends_with(".zip"); };
  if (submission.from_canvas &&
      std::count_if(submission.entries.begin(), submission.entries.end(), is_zip) > 1) {
    throw Error(
        "several zips are named as one Canvas user's. If this is no Canvas download, give "
        "each a name without _NUMBER_NUMBER_ in it");
  }
  Collector collector(kit);
  const Entries candidates = collector.candidates(submission.entries);
  std::map<std::string, SubmittedFile> files;
  for (const Step* step : kit.all()) {
    for (const std::string& file : {step->file, step->test_file()}) {
      files[file] = choose(file, candidates, collector.passed_over());
    }
  }
  return files;
}

}  // namespace scopelings
