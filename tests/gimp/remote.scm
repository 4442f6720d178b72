; The GIMP side of remote.py, in the calls of GIMP 2.10.

; Writes one line, (ok VALUE) or (error MESSAGE), for whatever the thunk does.
(define (serve pipe thunk)
  (let ((reply (call/cc (lambda (return)
                          (set! *error-hook* (lambda message (return (list 'error (car message)))))
                          (list 'ok (thunk))))))
    (call-with-output-file pipe (lambda (port) (write reply port) (newline port)))))

; Saves one layer's own pixels, uncut and in its own colour space, as the only layer of an XCF.
(define (save-layer drawable path)
  (let* ((image (car (gimp-item-get-image drawable)))
         (copy (car (gimp-image-new-with-precision 1 1 (car (gimp-image-base-type image))
                                                   (car (gimp-image-get-precision image))))))
    (copy-profile image copy)
    (let ((layer (car (gimp-layer-new-from-drawable drawable copy))))
      (gimp-image-insert-layer copy layer 0 0)
      (gimp-file-save RUN-NONINTERACTIVE copy layer path path)
      (gimp-image-delete copy))))

(define (copy-profile image copy)
  (apply gimp-image-set-color-profile copy (gimp-image-get-effective-color-profile image)))

; Leaves nothing for Repeat.
(define (forget-motley-settings)
  (gimp-detach-parasite "motley-last-recipe"))
