// Lets step 8's tests see what a TestClient does inside your function. You do not need it.
#pragma once

#include <string>

#include "given/app.hpp"

namespace lifespan {

// While one of these lives, every TestClient reports to it.
class ClientObserver {
 public:
  ClientObserver();
  virtual ~ClientObserver();

  ClientObserver(const ClientObserver&) = delete;
  ClientObserver& operator=(const ClientObserver&) = delete;

  virtual void starting() = 0;
  // May change the response before the client's caller gets it.
  virtual void answered(const std::string& path, Response& response) = 0;
  // `failing`: an exception was in flight, or being handled, when the client shut down.
  virtual void stopped(bool failing) = 0;
};

}  // namespace lifespan
