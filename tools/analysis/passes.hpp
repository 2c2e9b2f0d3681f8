// Remembers what has passed, so that an overview of the whole course need not run it all again.
// A verdict that is asked for, and every grade, always comes from a new run.
#pragma once

#include "build/builder.hpp"

namespace scopelings {

// A step's answer or its hunt, with the content that every file behind its verdict has now.
class PassRecord {
 public:
  enum Subject { answer, hunt };
  PassRecord(const Builder& builder, const Step& step, Subject subject);

  bool has_passed() const;
  // After a run that began once this was made. A save during that run leaves nothing remembered.
  void note(bool passed) const;

 private:
  std::string own_files() const;
  std::string kit_files() const;

  const Builder& builder_;
  const Step& step_;
  Subject subject_;
  fs::path file_;
  std::string own_files_;
  std::string kit_files_;
};

}  // namespace scopelings
