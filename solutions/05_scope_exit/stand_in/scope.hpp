// When a class is graded, later steps compile against this if the student's own Scope does not
// pass. Students can see it, so it only declares.
#pragma once

#include "given/resource.hpp"

// The inner namespace lets it share a program with a student's Scope.
namespace lifespan {
inline namespace stand_in {

class Scope {
 public:
  explicit Scope(Resource& resource);
  Scope(Scope&& other) noexcept;
  ~Scope();

  Resource& resource() const;

 private:
  Resource* held_;
};

}  // namespace stand_in
}  // namespace lifespan
